#include "cli/native/native.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "cli/native/counterparts.hpp"

namespace pram::native {
namespace {

struct Counterpart {
  std::string_view name;
  Timing (*time)(const FinishedRun&);
};

constexpr std::array kCounterparts{
    Counterpart{"broadcast", time_broadcast},
    Counterpart{"clear", time_clear},
    Counterpart{"compact", time_compact},
    Counterpart{"decode-digits", time_decode_digits},
    Counterpart{"enumerate", time_enumerate},
    Counterpart{"list-rank", time_list_rank},
    Counterpart{"lookback-scan", time_lookback_scan},
    Counterpart{"max", time_max},
    Counterpart{"or", time_or},
    Counterpart{"polynomial", time_polynomial},
    Counterpart{"prescan", time_prescan},
    Counterpart{"recurrence", time_recurrence},
    Counterpart{"reduce", time_reduce},
    Counterpart{"scan", time_scan},
    Counterpart{"segmented-scan", time_segmented_scan},
    Counterpart{"sort", time_sort},
    Counterpart{"split", time_split},
    Counterpart{"three-phase", time_three_phase},
    Counterpart{"write-all", time_write_all},
};

const Note* kernel_note(const Program& program) {
  const std::vector<Note>& notes = program.header().notes;
  const auto found =
      std::find_if(notes.begin(), notes.end(), [](const Note& note) { return note.key == "kernel"; });
  return found == notes.end() ? nullptr : &*found;
}

const Counterpart& counterpart(const std::string& name) {
  std::string names;
  for (const Counterpart& known : kCounterparts) {
    if (known.name == name) return known;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", known.name);
  }
  throw NoCounterpart(fmt::format("there is no kernel `{}`, only {}", name, names));
}

Timing time_kernel(const std::string& name, const FinishedRun& run) {
  Timing timing = counterpart(name).time(run);
  if (!timing.matches && run.result.weakest_model == Model::sum) {
    throw NoCounterpart("real memory does not add up the values that are written to a cell at once");
  }
  timing.kernel = name;
  return timing;
}

}  // namespace

bool names_kernel(const Program& program) { return kernel_note(program) != nullptr; }

Report measure(const Program& program, const Options& options, const Result& result) {
  const Note* note = kernel_note(program);
  if (note == nullptr || result.status != Status::ok) return {};
  try {
    return {time_kernel(note->text, {program, options, result})};
  } catch (const NoCounterpart& reason) {
    return {.reason = reason.what()};
  } catch (const std::invalid_argument& refusal) {
    return {.reason = fmt::format("the kernel cannot take this input, as {}", refusal.what())};
  } catch (const std::bad_alloc&) {
    return {.reason = "there is not enough memory left for the kernel's copy of the input"};
  }
}

}  // namespace pram::native
