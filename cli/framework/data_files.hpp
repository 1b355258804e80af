// `--set NAME=@FILE`.
#pragma once

#include <cstdint>
#include <string>

#include "simulator/request/request.hpp"

namespace pram::cli {

struct DataFileRules {
  bool decimal_comma = false;
  std::int64_t mebibytes = 1024;  // a larger file is refused
};

struct DataReference {
  std::string path, column;
};

// FILE or FILE:COLUMN. Either part may hold colons of its own, so the disk decides where they divide.
DataReference parse_reference(std::string text);

request::FileReader data_file_reader(const DataFileRules& rules);

}  // namespace pram::cli
