#include "simulator/request/failed_run.hpp"

namespace pram::request {

Result refused_result(const Refusal& refusal) {
  return {.status = status_of(refusal), .errors = {refusal.diagnostic}};
}

}  // namespace pram::request
