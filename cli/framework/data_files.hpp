// `--set NAME=@FILE`.
#pragma once

#include "simulator/request/request.hpp"

namespace pram::cli {

request::FileReader data_file_reader(const request::DataFileRules& rules);

}  // namespace pram::cli
