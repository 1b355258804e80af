// Everything that decides a run, other than the program's text.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pram/value.hpp"

namespace pram {

enum class Model : std::uint8_t { erew, crew, common, arbitrary, priority, sum, min, max };

struct ModelRules {
  // What becomes of several writes to one cell in one cycle.
  enum class Writes : std::uint8_t { refused, must_agree, one_wins, combined };
  Model model;
  std::string_view name;
  int strength;  // a run on a weaker model goes the same way on a stronger one
  bool shares_reads;
  Writes writes;

  constexpr bool combines() const { return writes == Writes::combined; }
};

inline constexpr std::array<ModelRules, 8> kModels{{
    {Model::erew, "EREW", 0, false, ModelRules::Writes::refused},
    {Model::crew, "CREW", 1, true, ModelRules::Writes::refused},
    {Model::common, "CRCW-common", 2, true, ModelRules::Writes::must_agree},
    {Model::arbitrary, "CRCW-arbitrary", 3, true, ModelRules::Writes::one_wins},
    {Model::priority, "CRCW-priority", 3, true, ModelRules::Writes::one_wins},
    {Model::sum, "CRCW-sum", 3, true, ModelRules::Writes::combined},
    {Model::min, "CRCW-min", 3, true, ModelRules::Writes::combined},
    {Model::max, "CRCW-max", 3, true, ModelRules::Writes::combined},
}};

constexpr const ModelRules& rules_of(Model model) {
  std::size_t row = 0;
  while (kModels[row].model != model) ++row;
  return kModels[row];
}

inline std::string_view to_string(Model model) { return rules_of(model).name; }

constexpr bool is_weaker(Model a, Model b) { return rules_of(a).strength < rules_of(b).strength; }

enum class CostModel : std::uint8_t {
  pram,
  scan,  // a call of a library's primitive (`#: primitive NAME ...`) is one step, of one processor a cell
  fork_join,  // a parfor of m processors adds ceil(lg m) to the span
};

inline constexpr std::array<std::string_view, 3> kCostModelNames{"pram", "scan", "fork-join"};

inline std::string_view to_string(CostModel model) {
  return kCostModelNames[static_cast<std::size_t>(model)];
}

// Limits count, and never time, so that a verdict is the same on every machine.
struct Limits {
  std::int64_t cells = 300'000'000;  // live 64-bit words, in arrays and in the variables of calls
  std::int64_t processors = 150'000'000;
  std::int64_t work = 20'000'000'000;
  std::int64_t loop_turns = 250'000'000;  // over the whole run; processors in lock step share a turn
  std::int64_t call_depth = 1'000'000;
  std::int64_t live_calls = 4'000'000;  // running side by side, or waiting for others that are
};

struct Failure {
  std::int64_t processor = 0, step = 0;
};

// Crashes drawn from the seed, during `parfor p in processors`. One processor always survives.
struct Adversary {
  enum class Kind : std::uint8_t {
    none,
    rate,     // before each step, each processor fails with chance `rate`
    leaders,  // before each step, with chance `rate`, the lowest-numbered survivor fails
    half,     // before each step, with chance `rate`, a random half of the survivors fail
  };
  Kind kind = Kind::none;
  double rate = 0;
};

struct Progress {
  std::int64_t step = 0, work = 0;
};

struct Options {
  std::map<std::string, Data> values;      // inputs and parameters, by name
  std::optional<std::int64_t> size;        // -n: sets `param n`, and sizes the inputs in input_shapes()
  std::optional<std::int64_t> processors;  // -P
  std::optional<Model> model;
  std::optional<bool> garbage;
  // A name from operator_names(), the name of one of the program's `fn`s, or the text of a `fn`.
  // Under "symbolic", the cells of the first input array become a0, a1, ...
  std::string op = "add";
  std::string identity;  // an expression; needed only for a `fn` of the user's
  std::uint64_t seed = 1;
  std::optional<std::vector<std::int64_t>> present;
  std::vector<Failure> failures;
  Adversary adversary;
  CostModel cost_model = CostModel::pram;
  Limits limits;

  bool keep_going = false;
  bool keep_outputs = true;
  bool by_line = false;
  // Refuses a program that writes shared memory outside `parfor p in processors`.
  bool only_processors_write = false;
  // Called every few million operations. It may throw, to abandon the run.
  std::function<void(const Progress&)> progress;

  // These never change a result; tests vary them to show that.
  bool fast_paths = true;
  int tile = 512;
};

}  // namespace pram
