// Tests an exercise against its own example answers.
#pragma once

#include <string>
#include <vector>

#include "simulator/classroom/checker.hpp"

namespace pram::classroom {

struct Verification {
  struct Test {
    std::string file;
    bool passed = false;
    std::string summary, details;
  };
  std::string exercise;
  std::vector<Test> tests;

  bool passed() const;
};

// The solution and the answers in right/ must pass. The starter and those in wrong/ must run, and fail: on
// exactly the criteria of their `#: fails` note, if they have one. Throws ExerciseError.
Verification verify(const Checker& checker);

// {"exercise", "passed", "tests": [{"file", "passed", "summary", "details"}]}
std::string to_json(const Verification& verification);

}  // namespace pram::classroom
