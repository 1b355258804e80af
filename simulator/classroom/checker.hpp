// Tries answers to one exercise. It opens no file and starts no thread, so the playground runs it too.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "pram/diagnostic.hpp"
#include "simulator/classroom/exercise.hpp"
#include "simulator/classroom/verdict.hpp"

namespace pram::classroom {

// A longer answer is refused unread.
inline constexpr std::size_t kLargestAnswer = 100'000;

class Cases;

class Checker {
 public:
  // Both this and check() throw ExerciseError if the exercise's own programs fail.
  explicit Checker(Exercise exercise);

  // The same text always gets the same verdict. Any number of threads may call this at once, and the inputs
  // and right outputs are worked out only once.
  Verdict check(const Source& answer) const;

  // The verdict on an answer that could not be read.
  Verdict refuse(const std::string& file, const std::string& reason) const;

  const Exercise& exercise() const;

 private:
  std::shared_ptr<const Cases> cases_;
};

}  // namespace pram::classroom
