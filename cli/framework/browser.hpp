#pragma once

#include <string>

namespace pram::cli {

// Hands the file to the desktop. Where there is none, as over SSH, a note tells the user to open it.
void open_in_browser(const std::string& page);

}  // namespace pram::cli
