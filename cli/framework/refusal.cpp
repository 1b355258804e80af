#include "cli/framework/refusal.hpp"

#include <iostream>

#include "cli/framework/terminal.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {

int exit_code(Status status) {
  switch (status) {
    case Status::ok: return 0;
    case Status::invalid: return 2;
    case Status::limit: return 3;
    default: return 1;
  }
}

void print_faults(const Result& result, const std::vector<Source>& sources) {
  std::fflush(stdout);
  const char* gap = "";
  const auto print = [&](const Diagnostic& fault) {
    std::cerr << gap << render(fault, sources, has_colour(stderr));
    gap = "\n";
  };
  for (const Violation& violation : result.violations) print(violation.diagnostic);
  for (const Diagnostic& error : result.errors) print(error);
}

int report(const FailedRun& run, bool json) {
  if (json) {
    write_result(std::cout, run.result, run.sources);
  } else {
    print_faults(run.result, run.sources);
  }
  return exit_code(run.result.status);
}

int report(const Refusal& refusal, bool json) {
  return report(FailedRun{request::refused_result(refusal)}, json);
}

}  // namespace pram::cli
