// Data as people type and save it: the same numbers in every form, and a named cause where there is doubt.
#include <gmock/gmock.h>

#include <random>

#include "simulator/inputs/read.hpp"

namespace pram {
namespace {

using namespace std::string_literals;
using inputs::Decimal;
using testing::HasSubstr;

std::string shown(const Data& data) {
  std::string text;
  for (std::size_t k = 0; k < data.size(); ++k) text.append(k > 0 ? " " : "").append(to_string(data.at(k)));
  return text;
}

// The cells, or "refused: " and the message.
template <class Read>
std::string attempt(Read read) {
  try {
    return shown(read());
  } catch (const std::invalid_argument& fault) {
    return "refused: "s + fault.what();
  }
}

std::string saved(const std::string& text, const FileHints& hints = {}, const Expected& expected = {}) {
  return attempt([&] { return read_saved(text, expected, hints).data; });
}

std::string typed(const std::string& text, const Expected& expected = {}) {
  return attempt([&] { return read_typed(text, expected); });
}

auto is_refusal(const std::string& first, const std::string& second = "") {
  return testing::AllOf(testing::StartsWith("refused: "), HasSubstr(first), HasSubstr(second));
}

std::string npy(const std::string& type, const std::string& shape, const std::string& cells,
                const std::string& by_columns = "False") {
  const std::string descr = type.starts_with('[') ? type : "'" + type + "'";
  const std::string header =
      "{'descr': " + descr + ", 'fortran_order': " + by_columns + ", 'shape': (" + shape + "), }\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + cells;
}

TEST(Saved, EveryOrdinaryFormGivesTheSameIntegers) {
  for (const char* text : {
           "3\n-1\n70\n",
           "3\n-1\n70",
           "3\r\n-1\r\n70\r\n",
           "3\r-1\r70\r",
           "3,-1,70",
           "3, -1, 70\n",
           "3,-1,70,\n",
           "3,\n-1,\n70\n",
           "3, -1,\n70\n",
           "Marks\n\"\"\nscore\n3\n-1\n70\n",
           "3;-1;70",
           "3\t-1\t70",
           "  3   -1  70 \n",
           "\"3\",\"-1\",\"70\"\r\n",
           "\"3\"\n\"-1\"\n\"70\"\n",
           "'3', '-1', '70'",
           "+3\n−1\n70\xc2\xa0\n",
           "[3, -1, 70]",
           "[[3], [-1], [70]]",
           "[\n  3,\n  -1,\n  70\n]\n",
           "[\"3\", \"-1\", \"70\"]",
           "{\"A\": [3, -1, 70]}",
           "[ 3 -1\n 70]",
           "[ 3. -1. 70.]",
           "array([ 3, -1, 70], dtype=int32)",
           "[np.int64(3), np.int64(-1), np.int64(70)]",
           "3.000000000000000000e+00\n-1.000000000000000000e+00\n7.000000000000000000e+01\n",
           "# score\n3\n-1\n70\n",
           "score\n3\n-1\n70\n",
           "score\n3,-1,70\n",
           "\uFEFF3\r\n-1\r\n70\r\n",
           "\xef\xbb\xbfMarks, autumn 2024\r\n\r\nscore\r\n3\r\n-1\r\n\r\n70\r\n\r\n",
           "Quiz 3 marks\nscore\n3\n-1\n70\n",
           "Marks,,\r\n,,\r\n,score,\r\n,3,\r\n,-1,\r\n,70,\r\n,,\r\n",
       }) {
    ASSERT_EQ(saved(text), "3 -1 70") << text;
    EXPECT_EQ(read_saved(text, {}).data.type.scalar, Scalar::integer) << text;
  }
}

TEST(Saved, AColumnIsPickedByHeadingNumberOrKey) {
  const std::string sheet =
      "\xef\xbb\xbfTerm 2: score sheet,,\r\n,,\r\nname,Score,age\r\n\"Lee, "
      "\"\"Al\"\"\",3,20\r\n,,\r\nZoë,-1,21\r\n";
  EXPECT_EQ(saved(sheet, {"score"}), "3 -1");
  EXPECT_EQ(saved(sheet, {"3"}), "20 21");
  EXPECT_EQ(saved("sep=;\nname;final score\nA;3\nB;4\n", {"final score"}), "3 4");
  EXPECT_EQ(saved("name\tscore\nAl Lee\t3\nBo\t4\n", {"score"}), "3 4");
  EXPECT_EQ(saved("# x y\n1 2\n3 4\n", {"y"}), "2 4");
  EXPECT_EQ(saved(",score\n0,5\n1,6\n", {"score"}), "5 6");
  EXPECT_EQ(saved("name,2023,2024\nA,1,2\nB,3,4\n", {"2024"}), "2 4");
  EXPECT_EQ(saved("tag,n\n#Java,7\n#python,31\n#old rows\n", {"n"}), "7 31");
  EXPECT_EQ(saved("1,2\n3,4\n", {"all"}), "1 2 3 4");
  EXPECT_EQ(saved(R"({"x": [1, 2], "y": [3, 4]})", {"y"}), "3 4");
  EXPECT_EQ(saved(R"([{"name": "A]", "score": 3}, {"name": "B", "score": 4}])", {"score"}), "3 4");
  EXPECT_EQ(saved(R"({"caf\u00e9 \ud83d\ude00": [3, 4], "y": []})", {"café 😀"}), "3 4");
}

TEST(Saved, AmbiguityIsRefusedWithItsLineAndCause) {
  EXPECT_THAT(saved("name,score\nA,3\nB,4\n"), is_refusal("line 2", "`name`, `score`"));
  EXPECT_THAT(saved("x,y\n1,2\n3,4\n"), is_refusal("line 2", "none is picked"));
  EXPECT_THAT(saved("1 2 3\n4 5 6\n"), is_refusal("line 1", "3 columns"));
  EXPECT_THAT(saved("1,5\n2,25\n"), is_refusal("line 1", "decimal"));
  EXPECT_THAT(saved("1\n2\n3\n4,5\n6\n"), is_refusal("line 4", "decimal"));
  EXPECT_THAT(saved("1,5\n2\n3,25\n"), is_refusal("line 1", "decimal"));
  EXPECT_THAT(saved("1,5;2,5;3"), is_refusal("line 1", "decimal"));
  EXPECT_THAT(saved("1,5 2,5 3,5"), is_refusal("line 1", "decimal"));
  EXPECT_THAT(saved("a;b\nx;1\ny;1,5\n", {"b"}), is_refusal("line 3", "decimal"));
  EXPECT_THAT(saved("a,b\nx,1\ny,1,5\n", {"b"}), is_refusal("line 3", "decimal"));
  EXPECT_THAT(saved("\"1,234\"\n\"5\"\n"), is_refusal("line 1", "thousands"));
  EXPECT_THAT(saved("1,000,000\n"), is_refusal("line 1", "thousands"));
  EXPECT_THAT(saved("1 000\n"), is_refusal("line 1", "thousands"));
  EXPECT_THAT(saved("a,a\n1,2\n", {"a"}), is_refusal("two columns"));
  EXPECT_THAT(saved("name,score\nA,3\n", {"mark"}), is_refusal("no column `mark`", "`score`"));
}

TEST(Saved, NoValueIsDroppedOrRounded) {
  EXPECT_THAT(saved("1\n2\nabsent\n4\n"), is_refusal("line 3", "`absent`"));
  EXPECT_THAT(saved("1\r\n2\r\n3\r\nend\r\n"), is_refusal("line 4", "`end`"));
  EXPECT_THAT(saved("1 2 three 4\n"), is_refusal("line 1", "`three`"));
  EXPECT_THAT(saved("12x\n2\n3\n"), is_refusal("line 1", "`12x`"));
  EXPECT_THAT(saved("score\nN/A\n2\n"), is_refusal("line 2", "missing"));
  EXPECT_THAT(saved("1\n#N/A\n2\n"), is_refusal("line 2", "missing"));
  EXPECT_THAT(saved("score\n1\n\"\"\n2\n"), is_refusal("line 3", "missing"));
  EXPECT_THAT(saved("1,,3"), is_refusal("missing"));
  EXPECT_THAT(saved("name,score\nA,\nB,4\n", {"score"}), is_refusal("line 2", "missing"));
  EXPECT_THAT(saved("name,score\nA,absent\nB,4\n", {"score"}), is_refusal("line 2", "`absent`"));
  EXPECT_THAT(saved("name,score\nA,ill\nB,4\n", {"2"}), is_refusal("line 2", "`ill`"));
  EXPECT_THAT(saved("Marks\nill\n4\n"), is_refusal("line 2", "`ill`"));
  EXPECT_THAT(read_saved("ill\n4\n", {}).remark, HasSubstr("line 1, `ill`"));
  EXPECT_THAT(saved("name,score\nA,3\nTotal,3\n", {"score"}), is_refusal("line 3", "`Total`"));
  EXPECT_THAT(saved("[  0   1   2 ... 997 998 999]"), is_refusal("left out"));
  EXPECT_THAT(saved("[1,\n2,\nnull]"), is_refusal("line 3", "missing"));
  EXPECT_THAT(saved("[1, 2"), is_refusal("`]` is missing"));
  EXPECT_THAT(saved("9223372036854775808\n"), is_refusal("64-bit integer"));
  EXPECT_THAT(saved("9007199254740993\n0.5\n"), is_refusal("9007199254740993", "lose digits"));
  EXPECT_THAT(saved("1\n1e999\n"), is_refusal("line 2", "range"));
  EXPECT_THAT(saved("1\n1e-999\n"), is_refusal("line 2", "range"));
  EXPECT_EQ(saved("9223372036854775807\n-9223372036854775807\n"), "9223372036854775807 -9223372036854775807");
  EXPECT_EQ(saved("9007199254740993.0\n1.0\n"), "9007199254740993 1");
}

TEST(Saved, OtherFormatsAreNamed) {
  EXPECT_THAT(saved(""), is_refusal("empty"));
  EXPECT_THAT(saved("score\n"), is_refusal("no numbers"));
  EXPECT_THAT(saved("\xff\xfe"
                    "1\0"s),
              is_refusal("UTF-16"));
  EXPECT_THAT(saved("PK\3\4"), is_refusal("CSV"));
  EXPECT_THAT(saved(std::string(200'000, '[')), is_refusal("nested"));
}

TEST(Saved, DecimalCommasAreReadOnRequest) {
  EXPECT_EQ(saved("1,5\n2,25\n", {"", Decimal::comma}), "1.5 2.25");
  EXPECT_EQ(saved("a;b\nx;1,5\ny;-0,5\n", {"b", Decimal::comma}), "1.5 -0.5");
  EXPECT_EQ(saved("1,5\n-1.000\n1.234.567,5\n", {"", Decimal::comma}), "1.5 -1000 1234567.5");
  for (const char* text : {"1,5\n1.5\n", "1,5\n0.125\n", "1,5\n1,5.125\n"})
    EXPECT_THAT(saved(text, {"", Decimal::comma}), is_refusal("line 2")) << text;
}

TEST(Saved, PointsThatMayGroupThousandsNeedAnOption) {
  const std::string sheet = "Name;Betrag;Note\nA;950;1,5\nB;1.200;2,3\nC;12.000;1,7\n";
  EXPECT_THAT(saved(sheet, {"Betrag"}), is_refusal("line 3", "`1.200` may group thousands"));
  EXPECT_EQ(saved(sheet, {"Betrag", Decimal::comma}), "950 1200 12000");
  EXPECT_EQ(saved(sheet, {"Betrag", Decimal::point}), "950 1.2 12");
  EXPECT_EQ(saved("\"1,234.5\"\n2\n", {"", Decimal::point}), "1234.5 2");
  EXPECT_THAT(saved("950\n1.234\n"), is_refusal("line 2", "thousands"));
  EXPECT_THAT(saved("a;b\nx;-1.234\ny;5.678\n", {"b"}), is_refusal("line 2", "thousands"));
  EXPECT_THAT(saved("a,b\n\"1,5\",1.234\n2,5.678\n", {"b"}), is_refusal("line 2", "thousands"));
  EXPECT_THAT(saved("1;2.500\n3;4\n", {}, {.rank = 2}), is_refusal("line 1", "thousands"));
  for (const char* separator : {"\n", " "}) {
    std::string text;
    for (int k = 0; k < 500; ++k) text.append(k == 250 ? "1.200" : "950").append(separator);
    EXPECT_THAT(saved(text), is_refusal("thousands"));
  }
  EXPECT_EQ(saved("950\n1.200\n0.125\n"), "950 1.2 0.125");
  EXPECT_EQ(saved("1.500\n2.125\n"), "1.5 2.125");
}

TEST(Saved, ARowThatIsNoRecordIsRefused) {
  EXPECT_THAT(saved(",0\n0,31\n1,7\n2,5\n", {"2"}), is_refusal("line 1", "headings"));
  EXPECT_EQ(saved(",0\n0,31\n1,7\n2,5\n", {"0"}), "31 7 5");
  EXPECT_THAT(saved("name,score\nA,31\nB,7\n,38\n", {"score"}), is_refusal("line 4", "totals"));
  EXPECT_THAT(saved("score,name\n31,A\n7,B\n38,\n", {"score"}), is_refusal("line 4", "totals"));
  EXPECT_THAT(saved(",n,s\n,A,31\n,B,7\n,,38\n,,19\n", {"3"}), is_refusal("line 5", "totals"));
  EXPECT_THAT(saved("Student,ID,Quiz 1\n    Points Possible,,10\nA,1,7\nB,2,9\n", {"Quiz 1"}),
              is_refusal("line 2", "full marks"));
  EXPECT_THAT(saved("id,name,s\n1,A,3\n2,Class average,3\n", {"s"}), is_refusal("line 3", "sum up"));
  EXPECT_THAT(saved("name,2023,2024\nA,1,2\n", {"2"}), is_refusal("line 1", "headings"));
  for (const char* text : {",a,b\n0,1,2\n1,3,4\n", ",0,1\n0,1,2\n", "\"a\" \"b\"\n\"1\" 1 2\n\"2\" 3 4\n"})
    EXPECT_THAT(saved(text, {}, {.rank = 2}), is_refusal("line 1")) << text;
}

TEST(Saved, GapsInOtherColumnsDoNoHarm) {
  EXPECT_EQ(saved("name,q1,q2,remark\nA,1,2,late\nB,,4,ill\nC,3,5,\n", {"q2"}), "2 4 5");
  EXPECT_EQ(saved("remark,score\n,3\nlate,4\n,5\n", {"score"}), "3 4 5");
  EXPECT_EQ(saved("A,3,4\nB,7,1\n", {"2"}), "3 7");
}

TEST(Saved, NoRowOrFieldIsGuessedAt) {
  EXPECT_THAT(saved(" [1] 31  7  5\n"), is_refusal("position", "R prints"));
  EXPECT_THAT(saved("(5)\n(3)\n"), is_refusal("line 1", "negative"));
  EXPECT_THAT(saved("[np.sqrt(4)]"), is_refusal("`np.sqrt`"));
  EXPECT_THAT(saved("[1,5\n2,5]"), is_refusal("decimal"));
  EXPECT_THAT(saved("1,5\n"), is_refusal("line 1", "decimal"));
  EXPECT_THAT(saved("1,200, 3,400\n"), is_refusal("line 1", "thousands"));
  for (const char* text : {"1,2,\n3,4,\n", "1,2,\n3,4,5\n"})
    EXPECT_THAT(saved(text), is_refusal("line 1", ":all"));
  EXPECT_THAT(saved("a,b,\nx,1,5\ny,2,\n", {"b"}), is_refusal("line 2", "decimal"));
  EXPECT_THAT(saved("3\n31 7 5\n"), is_refusal("line 2", ":all"));
  EXPECT_THAT(saved("1 2 3 4\n5 6\n"), is_refusal("line 1", ":all"));
  EXPECT_EQ(saved("1 2 3 4\n5 6\n", {"all"}), "1 2 3 4 5 6");
  EXPECT_THAT(saved("   1.0e+03 *\n\n  0.95  1.2  12\n"), is_refusal("line 1"));
  EXPECT_THAT(saved("1 2 3\n4 5\n", {"2"}), is_refusal("line 2", "2 fields"));
  EXPECT_THAT(saved("A,\nB,4\n", {"2"}), is_refusal("line 1", "missing"));
  EXPECT_THAT(saved("Gr\xf6\xdf"
                    "e\n3\n",
                    {"Größe"}),
              is_refusal("not UTF-8"));
}

TEST(Saved, TablesGiveMatricesAndTuples) {
  for (const char* text :
       {"1,2,3\n4,5,6\n", "a b c\n1 2 3\n4 5 6", "[[1 2 3]\n [4 5 6]]", "[[1,2,3],[4,5,6]]"}) {
    const Data data = read_saved(text, {.rank = 2}).data;
    EXPECT_EQ(shown(data), "1 2 3 4 5 6");
    EXPECT_EQ(data.bounds, (std::vector<Bounds>{{0, 2}, {0, 3}}));
  }
  EXPECT_THAT(saved("1,2\n3\n4,5\n", {}, {.rank = 2}), is_refusal("line 2"));
  EXPECT_EQ(saved("1,2\n3,4\n", {}, {.width = 2}), "(1, 2) (3, 4)");
}

TEST(Saved, NumpyBinary) {
  EXPECT_EQ(saved(npy("<i2", "3,", "\3\0\xff\xff\x46\0"s)), "3 -1 70");
  EXPECT_EQ(saved(npy(">u2", "2,", "\0\3\xff\xff"s)), "3 65535");
  EXPECT_EQ(saved(npy("<f4", "1,", "\0\0\xc0\x3f"s)), "1.5");
  EXPECT_EQ(saved(npy("|i1", "2, 2", "\1\3\2\4", "True"), {}, {.rank = 2}), "1 2 3 4");
  EXPECT_EQ(saved(npy("|i1", "2, 2", "\1\2\3\4"), {"2"}), "2 4");
  EXPECT_THAT(saved(npy("|i1", "2, 2", "\1\2\3\4")), is_refusal("2 columns"));
  EXPECT_THAT(saved(npy("<i2", "3,", "\3\0"s)), is_refusal("cut short"));
  EXPECT_THAT(saved(npy("<u8", "1,", std::string(8, '\xff'))), is_refusal("64-bit"));
  EXPECT_THAT(saved(npy("[('i1', '<i2')]", "1,", "\3\0"s)), is_refusal("structured"));
  EXPECT_THAT(saved(npy("<c16", "0,", "")), is_refusal("`<c16`"));
}

std::vector<std::int64_t> integers_of_every_length(int most_digits) {
  std::mt19937_64 random(most_digits);
  std::vector<std::int64_t> numbers(600);
  for (std::int64_t& number : numbers) {
    for (auto digits = 1 + random() % most_digits; digits > 0; --digits) number = number * 10 + random() % 10;
    if (random() % 2 == 0) number = -number;
  }
  return numbers;
}

std::string joined(const std::vector<std::int64_t>& numbers, const char* separator) {
  std::string text;
  for (const std::int64_t number : numbers)
    text.append(text.empty() ? "" : separator).append(std::to_string(number));
  return text;
}

// Long files take a quicker way.
TEST(Saved, LongFilesAreReadExactly) {
  for (const int most_digits : {1, 9, 16, 18}) {
    const std::vector<std::int64_t> numbers = integers_of_every_length(most_digits);
    for (const char* separator : {"\n", "\r\n", "\n\n", ",", ", ", ";", " ", "\t"}) {
      const std::string text = joined(numbers, separator);
      EXPECT_EQ(read_saved(text, {}).data.words, numbers);
      EXPECT_EQ(read_saved("score\n" + text + "\n", {}).data.words, numbers);
      EXPECT_EQ(read_saved("[" + text + "]\n", {}).data.words, numbers);
    }
  }
}

TEST(Saved, LongFilesOfRealsAreRoundedCorrectly) {
  std::mt19937_64 random(1);
  for (const char* separator : {"\n", "\r\n", ", "}) {
    std::string text;
    std::vector<double> reals;
    for (const std::int64_t digits : integers_of_every_length(18)) {
      std::string word = std::to_string(digits);
      word.insert(word.size() - random() % (word.size() - (digits < 0)), ".");
      if (random() % 8 == 0 || word.back() == '.') word += "e-3";
      reals.push_back(std::strtod(word.c_str(), nullptr));
      text.append(text.empty() ? "" : separator).append(word);
    }
    EXPECT_EQ(read_saved(text, {}).data.words, Data::reals(reals).words);
  }
}

TEST(Saved, LongFilesAreCheckedThroughout) {
  const std::vector<std::int64_t> numbers = integers_of_every_length(9);
  for (const char* separator : {"\n", "\r\n", ","}) {
    const std::string half = joined(numbers, separator);
    const std::string line = *separator == ',' ? "line 1:" : "line 601:";
    const auto around = [&](const char* word) {
      return std::string(half).append(separator).append(word).append(separator).append(half);
    };
    for (const char* word : {"x", "12:", "1/", "-", "1-2", "7\xba"})
      EXPECT_THAT(saved(around(word)), is_refusal(line));
    EXPECT_THAT(saved((half + separator).append("x")), is_refusal(line));
    EXPECT_THAT(saved(around("0.5")), HasSubstr(" 0.5 "));
  }
}

TEST(Typed, ListsMatricesTuplesAndWords) {
  EXPECT_EQ(typed("3,1,7"), "3 1 7");
  EXPECT_EQ(typed("3 1 7"), "3 1 7");
  EXPECT_EQ(typed("[]"), "");
  EXPECT_EQ(typed("nil,true,false,inf,-inf"), "-1 1 0 inf -inf");
  EXPECT_EQ(typed("[np.True_, np.False_]"), "1 0");
  EXPECT_EQ(typed("0.5,0.25"), "0.5 0.25");
  EXPECT_EQ(typed("(1,2),(3,4)"), "(1, 2) (3, 4)");
  EXPECT_EQ(typed("[[1,2],[3,4]]"), "(1, 2) (3, 4)");
  EXPECT_EQ(typed("1,2;3,4", {.rank = 2}), "1 2 3 4");
  EXPECT_EQ(typed("a b", {.notation = Notation::text}), "97 32 98");
  EXPECT_EQ(typed("407", {.notation = Notation::digits}), "4 0 7");
  EXPECT_EQ(read_typed("1e9", {.rank = 0}).type.scalar, Scalar::integer);
  EXPECT_EQ(read_typed("2.0", {.rank = 0}).type.scalar, Scalar::real);
}

TEST(Typed, MistakesAreNamed) {
  EXPECT_THAT(typed(""), is_refusal("[]"));
  EXPECT_THAT(typed("1,,2"), is_refusal("missing"));
  EXPECT_THAT(typed("1,x"), is_refusal("`x`"));
  EXPECT_THAT(typed("1,2", {.rank = 0}), is_refusal("one value"));
  EXPECT_THAT(typed("[[1,2],[3]]", {.rank = 2}), is_refusal("a row has 1"));
  EXPECT_THAT(typed("(1,2),3"), is_refusal("shape"));
}

}  // namespace
}  // namespace pram
