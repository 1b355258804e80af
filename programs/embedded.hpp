// Files that are compiled into the program by `pram_embed` (cmake/Embed.cmake).
#pragma once

#include <span>
#include <string_view>

namespace pram {

struct EmbeddedFile {
  std::string_view name;  // its path within the embedded folder
  std::string_view text;
};

}  // namespace pram
