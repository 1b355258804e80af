#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "cli/classroom/commands.hpp"
#include "cli/commands.hpp"
#include "cli/framework/cpu_quota.hpp"
#include "cli/framework/parser.hpp"
#include "cli/framework/refusal.hpp"

namespace pram::cli {
namespace {

void add_commands([[maybe_unused]] Command& pram) {
  // Running programs
  add_run(pram);
  add_list(pram);
  add_show(pram);

  // Lessons
  add_explain(pram);

  // Pictures
  add_view(pram);

  // Costs and proofs
  add_sweep(pram);
  add_prove(pram);

  // Real kernels
  add_bench(pram);

  // The classroom
  add_exercise(pram);
  add_check(pram);
  add_grade(pram);
  add_quiz(pram);

  // For man and the shells
  add_manual(pram);
  add_complete(pram);
}

void describe(Command& pram) {
  pram.about = "Runs parallel algorithms on a checked PRAM, and counts their work and span.";
  pram.examples =
      "  pram list\n"
      "  pram run scan --set A=3,1,7,0,4,1,6,3\n"
      "  pram run --help\n";
  bool& version = pram.state<bool>();
  pram.flag("--version", "Print the version", version);
  pram.action = [&version] {
    if (!version) refuse("option", {}, "`pram` needs a command", "`pram --help` lists them");
    fmt::print("pram {}\n", PRAM_VERSION);
    return 0;
  };
  add_commands(pram);
}

// `pram` alone and `pram help run` ask for help too.
std::vector<std::string> with_help_option(std::vector<std::string> words) {
  if (!words.empty() && words.front() != "help") return words;
  std::erase(words, "help");
  words.emplace_back("--help");
  return words;
}

int dispatch(const std::vector<std::string>& words) {
  // Looked for directly, since the fault may be that the options do not parse.
  const bool json = std::find(words.begin(), words.end(), "--json") != words.end();
  try {
    Command pram{"pram"};
    describe(pram);
    const Command* command = parse(pram, with_help_option(words));
    return command ? command->action() : 0;
  } catch (const Refusal& refusal) {
    return report(refusal, json);
  } catch (const FailedRun& run) {
    return report(run, json);
  } catch (const std::bad_alloc&) {
    return report(
        Refusal{
            {.code = "limit", .message = "this computer ran out of memory", .help = "try a smaller input"}},
        json);
  } catch (const std::exception& fault) {
    return std::ferror(stdout) ? exit_code(Status::invalid) : report(Refusal{{"option", fault.what()}}, json);
  }
}

// A result that did not arrive whole must not look like a success.
int finish_output(int code) {
  if (std::fflush(stdout) == 0 && !std::ferror(stdout)) return code;
  return report(Refusal{{"file", fmt::format("cannot write the output: {}", std::strerror(errno))}}, false);
}

}  // namespace
}  // namespace pram::cli

int main(int argc, char** argv) {
  // oneTBB would start a thread for each core that it sees.
  std::optional<tbb::global_control> threads;
  if (const auto cores = pram::cli::cpu_quota()) {
    threads.emplace(tbb::global_control::max_allowed_parallelism, *cores);
  }
  return pram::cli::finish_output(pram::cli::dispatch({argv + 1, argv + argc}));
}
