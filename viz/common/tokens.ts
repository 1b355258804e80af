// Enough of the language to colour a line. The engine alone decides what a program means.

export type TokenKind = "comment" | "string" | "number" | "keyword" | "plain";

const KEYWORDS = new Set(
  `model memory input output param use proc procedure fn array let if then elif else while for parfor pardo
  parallel in by downto do end return spawn sync swap phase assert print processors and or not xor div mod true
  false nil inf`.split(/\s+/),
);

const TOKEN = /(#.*|\/\/.*)|("[^"]*"?)|(\d+(?:\.\d+)?(?:e[-+]?\d+)?)|([\p{L}_][\p{L}\p{N}_]*)|\s+|./suy;

export function tokenAt(line: string, start: number): { text: string; kind: TokenKind } {
  TOKEN.lastIndex = start;
  const [text, comment, string, number, word] = TOKEN.exec(line) ?? [line.slice(start)];
  if (comment) return { text, kind: "comment" };
  if (string) return { text, kind: "string" };
  if (number) return { text, kind: "number" };
  return { text, kind: word && KEYWORDS.has(word.toLowerCase()) ? "keyword" : "plain" };
}
