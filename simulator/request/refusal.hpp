#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "pram/result.hpp"

namespace pram::request {

// Thrown to give up, with the result that the user is to see.
struct Refusal : std::runtime_error {
  // A wrong option, input or file: the status is `invalid`.
  explicit Refusal(const std::string& message, std::string help = "", std::string code = "option");
  // A result that is not `ok`.
  Refusal(Result result, std::vector<Source> sources);

  Result result;
  std::vector<Source> sources;
};

// The refusal for something that is past a stated limit.
Refusal past_limit(const std::string& message, std::string help = "");

}  // namespace pram::request
