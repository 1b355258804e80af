// What a run reports.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pram/diagnostic.hpp"
#include "pram/options.hpp"
#include "pram/value.hpp"

namespace pram {

enum class Status : std::uint8_t { ok, violation, error, invalid, limit };

// Two accesses to a cell that a `spawn` leaves in no order. The violation stands at the later one.
struct Race {
  struct Access {
    std::int64_t step = 0;
    Span span;
    bool is_write = false;
  };
  Access earlier, later;
  Span spawn;  // of the call that holds one access and not the other
};

struct Violation {
  std::int64_t step = 0;
  int cycle = 0;                         // among the cycles that the step used, from 1
  std::string cell;                      // "A[3]", "pivot"
  std::vector<std::string> labels;       // the first few processors, such as "i = 3"
  std::vector<std::int64_t> processors;  // the same processors, each by its innermost parfor index
  std::int64_t processor_count = 0;
  // Further violations of this kind at this place in the text, merged into this one.
  std::int64_t repeats = 0;
  Diagnostic diagnostic;  // its code is the kind: concurrent-read, concurrent-write, garbage-read or race
  std::optional<Race> race;
};

struct Costs {
  std::int64_t work = 0, span = 0, cycles = 0, time = 0;
};

// A phase includes the phases inside it, which follow it in the list with a greater depth.
struct Phase {
  std::string name;
  int depth = 0;
  Costs costs;
};

struct LineCosts {
  int file = 0, line = 0;
  Costs costs;
};

struct Output {
  std::string name;
  Data data;
};

struct Result {
  Status status = Status::ok;
  Model model = Model::erew, weakest_model = Model::erew;
  CostModel cost_model = CostModel::pram;
  bool garbage = false;
  Costs costs;
  std::int64_t peak = 0;
  std::int64_t processors = 0;  // P, or the peak where nothing sets it
  std::int64_t cost = 0;        // processors × time
  std::int64_t live_processor_steps =
      0;                           // over the steps of `parfor p in processors`, the sum of those alive
  std::vector<Failure> failures;   // the crashes that took place
  std::vector<Output> outputs;     // if the program ran to its end
  std::vector<Output> parameters;  // the header's parameters and sizes, with the values that they took
  std::vector<Phase> phases;
  std::vector<LineCosts> lines;  // with Options::by_line
  std::vector<Violation> violations;
  // For `error` (the code is the kind), `invalid` and `limit`. Under the symbolic operator, a program that
  // computes with its data is invalid with the code "inspects-data".
  std::vector<Diagnostic> errors;
  bool out_of_memory = false;  // the limit was this computer's, so another might finish the run
  std::vector<std::string> printed;
  double seconds = 0;
};

}  // namespace pram
