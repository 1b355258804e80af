// From what a user typed to the options of a run. The command and the playground share this, so the same
// words give the same run in both.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "pram/simulator.hpp"
#include "simulator/inputs/read.hpp"
#include "simulator/request/failed_run.hpp"

namespace pram::request {

struct DataFileRules {
  inputs::Decimal decimal = inputs::Decimal::unsaid;
  std::int64_t mebibytes = 1024;  // a larger file is refused
};

// What the user typed. Some of it means nothing until the program is known.
struct Request {
  Options options;
  std::map<std::string, std::string> settings;  // the text of each --set, by name
  std::optional<std::string> op;
  std::optional<std::uint64_t> seed;
  bool unchecked_op = false;
  DataFileRules files;
};

// Whether the text of a --set is @FILE. A text that really starts with @ is written with two.
bool names_file(const std::string& text);

// Reads the input `name` from what follows the @. It throws Refusal. Without one, files are refused.
using FileReader =
    std::function<Data(const std::string& name, const std::string& reference, const Expected& expected)>;

// Reads the --set values. Inputs that were not set stay missing. Throws Refusal.
Options read_options(const Program& program, const Request& request, const FileReader& read_file = {});

// Options that are ready for run(): the inputs that were not set come from the program's example, or are
// generated, and a user's operator has been tested. `loader` is the one that `program` was made with. Throws
// Refusal or FailedRun.
Options prepare_run(const Program& program, Request request, const Loader& loader,
                    const FileReader& read_file = {});

}  // namespace pram::request
