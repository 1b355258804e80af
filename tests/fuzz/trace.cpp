// Any text is a trace or is refused with a reason.
#include "simulator/trace/reader.hpp"
#include "tests/fuzz/fuzz.hpp"

void pram::fuzz::try_input(std::string_view bytes) {
  try {
    trace::check_trace(bytes);
  } catch (const trace::BadTrace& refusal) {
    require(*refusal.what() != '\0', "a refusal gives its reason");
  }
}
