#include "cli/page_file.hpp"

#include <fmt/format.h>

#include "cli/framework/files.hpp"
#include "cli/framework/guard.hpp"
#include "simulator/text/refusal.hpp"
#include "viz/pages/pages.hpp"

namespace pram::cli {

void check_page_file(const std::filesystem::path& path) {
  constexpr std::size_t kHead = 512;
  viz::require_pages();
  if (const std::string ending = ending_of(path); !ending.empty() && ending != ".html" && ending != ".htm") {
    refuse("file", {}, fmt::format("the page is HTML, so it cannot be called {}", path.string()),
           "give a name that ends in .html; a browser can print the page as a PDF");
  }
  check_output(path);
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown) || std::filesystem::is_empty(path, unknown)) return;
  if (viz::is_page(peek_file(path, kHead))) return;
  refuse("file", {}, fmt::format("{} exists, and pram did not write it", path.string()),
         "give another name with -o FILE, or remove it first");
}

}  // namespace pram::cli
