// One answer's runs, and the smallest faults of output and model that they have shown.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/classroom/admission.hpp"
#include "simulator/classroom/cases.hpp"
#include "simulator/classroom/verdict.hpp"
#include "simulator/runner/compiled.hpp"

namespace pram::classroom {

struct Attempt {
  bool right = false;
  bool undecided = false;  // the operator does not apply to this answer
  Costs costs;
};

class AnswerRuns {
 public:
  AnswerRuns(const Cases& cases, const Program& answer)
      : cases_(cases), answer_(answer), outline_(outline_of(answer)) {}

  const Exercise& exercise() const { return cases_.exercise(); }
  const Program& answer() const { return answer_; }
  const Outline& outline() const { return outline_; }

  // One run. A `draw` other than 0 keeps the input, and changes the random numbers and arbitrary winners.
  Attempt attempt(const CaseKey& key, int draw = 0);

  // Every input, operator, draw and crash schedule for one size of a trial. Returns false at the first wrong
  // output.
  bool try_size(std::size_t trial, std::int64_t size);

  Example example(const CaseKey& key) const;

  // For the output and the model.
  const std::optional<Finding>& fault(Criterion criterion) const { return faults_.at(criterion); }

  // Stands in for time, which would differ between machines.
  std::int64_t effort() const { return effort_; }
  bool is_costly() const { return effort_ > 150'000'000; }  // it gets fewer runs from here on
  bool is_too_costly() const { return effort_ > 1'000'000'000; }

  std::int64_t count() const { return runs_; }
  std::int64_t crash_runs() const { return crash_runs_; }
  std::int64_t largest_size() const { return largest_size_; }
  bool is_program() const { return is_program_; }
  bool passed_a_limit() const { return passed_a_limit_; }
  bool is_symbolic() const { return is_symbolic_; }

 private:
  Options options_for(const Case& tried) const;
  CompiledProgram compile(const Options& options);
  Attempt attempt(const CaseKey& key, const Case& tried, const Options& options,
                  const CompiledProgram& compiled);
  Example example(const CaseKey& key, Options options) const;
  bool depends_on_seed() const;
  bool try_operators(CaseKey key);
  bool try_draws(const CaseKey& key);
  bool try_crashes(const CaseKey& key, std::int64_t span);
  std::optional<Fault> output_fault(const Case& tried, const Result& result) const;
  std::optional<Fault> model_fault(const Options& options, const Result& result) const;
  void record(Criterion criterion, const Fault& fault, const CaseKey& key, Options options,
              const Result& result);
  bool has_fault_by(Criterion criterion, std::int64_t size) const;

  const Cases& cases_;
  const Program& answer_;
  Outline outline_;
  std::array<std::optional<Finding>, 2> faults_;
  std::int64_t effort_ = 0, runs_ = 0, crash_runs_ = 0, largest_size_ = 0;
  bool is_program_ = true, passed_a_limit_ = false;
  bool is_symbolic_ = false;  // some run was proved under the symbolic operator, and none was undecided
  bool inspects_data_ = false;
};

}  // namespace pram::classroom
