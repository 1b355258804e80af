#include "simulator/request/refusal.hpp"

namespace pram::request {

Refusal::Refusal(const std::string& message, std::string help, std::string code) : runtime_error(message) {
  result.status = Status::invalid;
  result.errors.push_back({.code = std::move(code), .message = message, .help = std::move(help)});
}

Refusal::Refusal(Result result, std::vector<Source> sources)
    : runtime_error(result.errors.empty() ? "the run broke its memory model" : result.errors.front().message),
      result(std::move(result)),
      sources(std::move(sources)) {}

Refusal past_limit(const std::string& message, std::string help) {
  Refusal refusal(message, std::move(help), "limit");
  refusal.result.status = Status::limit;
  return refusal;
}

}  // namespace pram::request
