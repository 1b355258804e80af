#include "cli/framework/browser.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <thread>

#include "cli/framework/terminal.hpp"
#include "simulator/report/quoting.hpp"

extern char** environ;

namespace pram::cli {
namespace {

#ifdef __APPLE__
constexpr const char* kOpener = "open";
#else
constexpr const char* kOpener = "xdg-open";
#endif

// The browser outlives this command, so it must not hold on to its terminal or pipes.
std::optional<pid_t> start_opener(const std::string& page) {
  std::string opener = kOpener, path = std::filesystem::absolute(page);
  char* words[] = {opener.data(), path.data(), nullptr};
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {0, 1, 2})
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, kOpener, &streams, nullptr, words, environ);
  posix_spawn_file_actions_destroy(&streams);
  return error == 0 ? std::optional(child) : std::nullopt;
}

// An opener with no browser to start gives up soon. One that works may last as long as the browser does.
bool gives_up(pid_t opener) {
  constexpr std::chrono::milliseconds kPatience{2000}, kPause{10};
  for (auto left = kPatience; left.count() > 0; left -= kPause) {
    if (int status = 0; waitpid(opener, &status, WNOHANG) != 0) return status != 0;
    std::this_thread::sleep_for(kPause);
  }
  return false;
}

}  // namespace

void open_in_browser(const std::string& page) {
  const std::optional<pid_t> opener = start_opener(page);
  if (opener && !gives_up(*opener)) return;
  print_note(fmt::format("{} {}; open {} in a browser", kOpener, opener ? "failed" : "could not be started",
                         printable(page)));
}

}  // namespace pram::cli
