#include "simulator/machine/symbols.hpp"

namespace pram {
namespace {

constexpr Word kIntervalTag = Word{1} << 62;
constexpr int kPositionBits = 31;
constexpr std::size_t kMostPieces = 12;
// Past this many, a malformed value only refers to an earlier one.
constexpr std::size_t kMostBadJoins = 1 << 22;

bool is_interval(Word word) { return word >= kIntervalTag; }
bool is_malformed(Word word) { return word < -machine::kLargestSymbolicNumber; }
std::size_t entry_of(Word word) { return static_cast<std::size_t>(word - INT64_MIN); }
Word reference_to(std::size_t entry) { return INT64_MIN + static_cast<Word>(entry); }
Word interval(Word first, Word last) { return kIntervalTag | first << kPositionBits | last; }

Symbol::Piece piece_of(Word word) {
  if (!is_interval(word)) return {word, word, true};
  return {(word - kIntervalTag) >> kPositionBits, word & ((Word{1} << kPositionBits) - 1), false};
}

bool are_neighbours(const Symbol::Piece& left, const Symbol::Piece& right) {
  return !left.is_number && !right.is_number && left.last + 1 == right.first;
}

}  // namespace

Word SymbolTable::operand(std::int64_t position) { return interval(position, position); }

Word SymbolTable::join(Word left, Word right, std::int64_t step, int line) {
  if (left == kIdentity) return right;
  if (right == kIdentity) return left;
  if (are_neighbours(piece_of(left), piece_of(right)))
    return interval(piece_of(left).first, piece_of(right).last);
  if (bad_joins_.size() == kMostBadJoins) return is_malformed(left) ? left : reference_to(0);
  BadJoin entry{left, right, step, line, bad_joins_.size()};
  std::int64_t earliest_step = INT64_MAX;
  for (const Word part : {left, right}) {
    if (!is_malformed(part)) continue;
    const std::size_t earliest = bad_joins_[entry_of(part)].earliest;
    if (bad_joins_[earliest].step >= earliest_step) continue;
    earliest_step = bad_joins_[earliest].step;
    entry.earliest = earliest;
  }
  bad_joins_.push_back(entry);
  return reference_to(bad_joins_.size() - 1);
}

Symbol SymbolTable::describe(Word word) const {
  Symbol symbol;
  if (word == kIdentity) return symbol;
  if (is_malformed(word)) {
    const BadJoin& earliest = bad_joins_[bad_joins_[entry_of(word)].earliest];
    symbol.bad_join = {earliest.step, earliest.line, piece_of(earliest.left), piece_of(earliest.right)};
  }
  std::vector<Word> pending{word};
  for (int budget = 4096; !pending.empty() && symbol.pieces.size() < kMostPieces && budget > 0; --budget) {
    const Word next = pending.back();
    pending.pop_back();
    if (is_malformed(next)) {
      pending.push_back(bad_joins_[entry_of(next)].right);
      pending.push_back(bad_joins_[entry_of(next)].left);
    } else if (!symbol.pieces.empty() && are_neighbours(symbol.pieces.back(), piece_of(next))) {
      symbol.pieces.back().last = piece_of(next).last;
    } else {
      symbol.pieces.push_back(piece_of(next));
    }
  }
  symbol.truncated = !pending.empty();
  return symbol;
}

}  // namespace pram
