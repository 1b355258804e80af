// An exercise's inputs, and what is right for each. They are worked out once, for any number of answers.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/classroom/inputs.hpp"
#include "simulator/classroom/outputs.hpp"

namespace pram::classroom {

struct Case {
  Options options;
  std::vector<Output> expected;  // none where check.pram is the judge
};

// The limits on one run of an answer.
Limits answer_limits();

class Cases {
 public:
  explicit Cases(Exercise exercise);  // throws ExerciseError, as at() does

  const Exercise& exercise() const { return exercise_; }
  const Program& starter() const { return starter_; }

  std::shared_ptr<const Case> at(const CaseKey& key) const;

  // What is wrong with the outputs of a run that ended, if anything.
  std::optional<Fault> judge(const Case& tried, const Result& result) const;

 private:
  Case make(const CaseKey& key) const;

  Exercise exercise_;
  Program starter_;
  bool has_judge_;
  Program authority_;  // check.pram, or else the program whose outputs are right

  mutable std::mutex mutex_;
  mutable std::map<CaseKey, std::shared_ptr<const Case>> known_;
  mutable std::int64_t known_size_ = 0;
};

}  // namespace pram::classroom
