#include "tests/machine/random_program.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "tests/machine/patterns.hpp"

namespace pram::testing {
namespace {

struct Style {
  bool has_processors = false;
  bool recurses = false;  // side-by-side calls on parts of the arrays
  bool is_tidy = false;   // processors keep to their own cells, and nothing is risked
  bool is_wide = false;   // more lanes than a tile, so no loop over all the cells may stand inside another
};

std::string replaced(const std::string& pattern, char letter, const std::string& text) {
  std::string result;
  for (const char each : pattern) result += each == letter ? text : std::string(1, each);
  return result;
}

bool mentions(const std::string& pattern, const Patterns& words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return pattern.find(word) != std::string::npos; });
}

class Writer {
 public:
  Writer(std::mt19937_64& random, Style style) : random_(random), style_(style) {}

  std::string program() {
    text_ = kHead;
    if (style_.has_processors) processors();
    for (int k = style_.recurses ? 1 + below(2) : 0; k > 0; --k) recursion("split" + std::to_string(k));
    for (int k = below(2) + (style_.recurses ? 0 : 1); k > 0; --k) parfor(0);
    block(0);
    return text_;
  }

 private:
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }

  // A recursive call has only its parts of A, B and Z to itself. It may read I, which nobody writes.
  bool fits(const std::string& pattern) const {
    if (in_procedure_ && mentions(pattern, {"M[", "T[", "D[", "I[I", "[I[", "spawn put", "spawn down"}))
      return false;
    return !style_.is_tidy || !mentions(pattern, {"spawn put", "spawn down", "[I["});
  }

  const std::string& pick(const Patterns& choices) {
    const std::string& choice = choices[below(choices.size())];
    return fits(choice) ? choice : pick(choices);
  }

  std::string index(int depth) {
    if (depth > 3) return part('X', depth);
    const std::string text = fill(pick(style_.is_tidy ? kExclusiveIndices : kIndices), depth + 1);
    return in_procedure_ && !style_.is_tidy ? "(" + text + ") mod n" : text;
  }

  std::string range(int depth) {
    if (parfors_ > 0 && style_.is_tidy) return fill("$X .. $X");
    if (loops_ > 0 && (style_.is_wide || in_procedure_)) return fill("$X .. min($X + 2, n - 1)");
    return fill(pick(kRanges), depth + 1);
  }

  std::string part(char kind, int depth) {
    switch (kind) {
      case 'I': return index(depth);
      case 'E':
        if (below(style_.is_tidy ? 1500 : 150) == 0) return fill(pick(kRisks), depth + 1);
        return fill(pick(depth > 2 || below(2) == 0 ? kLeaves : kExpressions), depth + 1);
      case 'F': return fill(depth > 2 ? "Z[$X]" : pick(kReals), depth + 1);
      case 'C': return fill(depth > 2 ? kConditions[below(6)] : pick(kConditions), depth + 1);
      case 'S': return fill(pick(kAssignments), depth + 1);
      case 'R': return range(depth);
      case 'K': return std::to_string(below(8));
      case 'A': return below(2) == 0 ? "A" : "B";
      case 'V':
        return variables_[variables_.size() - 1 -
                          below(!style_.is_tidy && below(8) == 0 ? variables_.size() : 2)];
      default: return "i" + std::to_string(loops_);
    }
  }

  std::string fill(const std::string& pattern, int depth = 0) {
    std::string filled;
    for (std::size_t k = 0; k < pattern.size(); ++k)
      filled += pattern[k] == '$' ? part(pattern[++k], depth) : pattern.substr(k, 1);
    return filled;
  }

  void line(int indent, const std::string& pattern) {
    const std::string margin(2 * static_cast<std::size_t>(indent), ' ');
    text_ += margin + replaced(fill(pattern), '\n', '\n' + margin) + "\n";
  }

  void processors() {
    line(0, "parfor p in processors:");
    in_processors_ = true;
    line(1, "i1 := p mod n");
    parallel_body(1);
    in_processors_ = false;
  }

  // Its parameters hide the header's arrays and size, so the usual statements work on its own cells.
  void recursion(const std::string& name) {
    const std::vector<std::string> outside = std::exchange(variables_, {"given", "own"});
    in_procedure_ = true;
    line(0, "proc " + name + "(A[n], B[n], Z[n], given):");
    line(1, "own, i0 := A[0], n div 2");
    if (below(2) == 0) statement(1);
    line(1, style_.is_wide ? "if n <= 40:" : "if n <= " + std::to_string(1 + below(3)) + ":");
    statement(2);
    line(2, "return $E mod 100");
    line(1, below(4) == 0 && !style_.is_wide ? "h := 1 + own mod (n - 1)" : "h := n div 2");
    std::string fork = below(8) == 0 ? kMeddlingForks[below(kMeddlingForks.size())] : pick(kForks);
    fork = replaced(fork, '<', "A[0 .. h - 1], B[0 .. h - 1], Z[0 .. h - 1]");
    line(1, replaced(replaced(fork, '>', "A[h .. n - 1], B[h .. n - 1], Z[h .. n - 1]"), '@', name));
    if (below(2) == 0) statement(1);
    line(1, "return $E mod 100");
    in_procedure_ = false;
    variables_ = outside;
    line(0, replaced(pick(kBeginnings), '@', name));
  }

  void parallel_body(int indent) {
    const std::string number = std::to_string(++loops_);
    ++parfors_;
    line(indent, "let x" + number + ", y" + number + " := $X, $K");
    variables_.insert(variables_.end(), {"x" + number, "y" + number});
    block(indent);
    variables_.resize(variables_.size() - 2);
    --parfors_;
    --loops_;
  }

  void parfor(int indent) {
    const std::string number = std::to_string(loops_ + 1);
    const bool is_rectangle = !style_.is_tidy && below(3) == 0;
    line(indent, is_rectangle ? "parfor j" + number + " in 0 .. 2, i" + number + " in $R:"
                              : "parfor i" + number + " in $R:");
    if (is_rectangle && !in_procedure_) {
      line(indent + 1, replaced(replaced(pick(kRectangular), '@', "j" + number), '~', "i" + number));
    }
    parallel_body(indent + 1);
  }

  void branch(int indent) {
    line(indent, "if $C:");
    block(indent + 1);
    for (const char* header : {
             "elif $C:",
             "else:",
         }) {
      if (below(2) == 0) continue;
      line(indent, header);
      block(indent + 1);
    }
  }

  void for_loop(int indent) {
    const bool is_short = style_.is_wide || in_procedure_ || (style_.is_tidy && parfors_ > 0);
    const std::string index = "i" + std::to_string(loops_ + 1);
    line(indent, "for " + index + (is_short ? " in $X .. min($X + 1, n - 1):" : " in $R:"));
    ++loops_;
    block(indent + 1);
    --loops_;
  }

  void while_loop(int indent) {
    const std::string counter = "w" + std::to_string(text_.size());
    line(indent, counter + " := $E mod 4");
    line(indent, "while " + counter + " > 0:");
    block(indent + 1);
    line(indent + 1, counter + " := " + counter + " - 1");
  }

  void statement(int indent) {
    const bool may_start = !in_processors_ && (parfors_ == 0 || !(style_.is_tidy || style_.is_wide));
    switch (indent > 3 ? 8 + below(12) : below(20)) {
      case 0:
      case 1: return branch(indent);
      case 2: return for_loop(indent);
      case 3: return while_loop(indent);
      case 4:
      case 5: return in_processors_ ? branch(indent) : parfor(indent);
      case 6: return line(indent, pick(may_start ? kStarting : kSimple));
      case 7:
        line(indent, below(2) == 0 ? "phase \"part $K\":" : "phase \"size {n}\":");
        return block(indent + 1);
      case 8:
      case 9: return line(indent, "if $C: $S\nelse: $S");
      case 10: return line(indent, below(2) == 0 ? pick(kGuardedArms) : "if $C: $S\nelif $C: $S\nelse: $S");
      case 11:
      case 12: return line(indent, "$S");
      default: return line(indent, pick(kSimple));
    }
  }

  void block(int indent) {
    for (int k = 1 + below(in_procedure_ ? 2 : 3); k > 0; --k) statement(indent);
  }

  std::mt19937_64& random_;
  Style style_;
  std::string text_;
  std::vector<std::string> variables_{"u", "v"};
  int loops_ = 0, parfors_ = 0;
  bool in_processors_ = false, in_procedure_ = false;
};

std::map<std::string, Data> inputs(std::mt19937_64& random, std::size_t size) {
  std::vector<std::int64_t> a(size), b(size), places(size);
  std::vector<double> z(size);
  std::iota(places.begin(), places.end(), 0);
  for (std::size_t k = 0; k < size; ++k) {
    a[k] = static_cast<std::int64_t>(random() % 10);
    b[k] = static_cast<std::int64_t>(random() % 10);
    z[k] = -0.3 * static_cast<double>(random() % 4);
    std::swap(places[k], places[random() % (k + 1)]);
  }
  if (random() % 3 == 0) places.back() = places.front();
  if (random() % 6 == 0) z[random() % size] = HUGE_VAL;
  return {{"A", Data::integers(a)},
          {"B", Data::integers(b)},
          {"I", Data::integers(places)},
          {"Z", Data::reals(z)}};
}

}  // namespace

RandomRun random_run(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto one_in = [&](std::uint64_t count) { return random() % count == 0; };
  const Style style{one_in(7), one_in(2), one_in(2), one_in(12)};
  RandomRun run{Writer(random, style).program(), {}};
  Options& options = run.options;
  options.values = inputs(random, style.is_wide ? 500 + random() % 1100 : 1 + random() % 19);
  const auto last_model = static_cast<std::uint64_t>(Model::max);
  options.model = static_cast<Model>(random() % (last_model + 1));
  options.garbage = one_in(10);
  // Either of these keeps side-by-side calls and arms from being run one after the other.
  options.keep_going = one_in(style.is_tidy ? 8 : 2);
  options.by_line = one_in(6);
  if (one_in(4)) options.cost_model = one_in(2) ? CostModel::scan : CostModel::fork_join;
  if (one_in(2)) options.processors = static_cast<std::int64_t>(1 + random() % 9);
  options.seed = seed;
  options.limits.work = style.is_wide ? 150'000 : 20'000;
  if (style.has_processors) options.adversary = {Adversary::Kind::rate, 0.05};
  return run;
}

Program random_program(const RandomRun& run) {
  return Program({"random.pram", run.text}, [](const std::string&, const Source&) {
    return Source{"sums.pram", kLibrary};
  });
}

}  // namespace pram::testing
