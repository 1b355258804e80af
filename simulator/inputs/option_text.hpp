// Reads the text of the run options, for the command and the playground alike.
// Each function throws std::invalid_argument, with a message for the user.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pram/options.hpp"

namespace pram::inputs {

std::vector<std::string> split(const std::string& text, char separator);

std::int64_t parse_count(const std::string& text, std::int64_t least = 0);  // 4096, 1_000, 2.5e7 or 2^20
std::size_t parse_choice(const std::string& text, const std::vector<std::string>& choices);  // its position

std::vector<std::string> model_names();
std::vector<std::string> cost_model_names();

Model parse_model_name(const std::string& text);
std::vector<std::int64_t> parse_present(const std::string& text);  // 3,4,5 or 0..3,7
std::vector<Failure> parse_failures(const std::string& text);      // 4@3 or 4@3,5@9
Adversary parse_adversary(const std::string& text);                // rate:0.01, leaders, half:0.1 or none
CostModel parse_cost_model(const std::string& text);               // pram, scan or fork-join

// The texts that those functions read back.
std::string present_text(const std::vector<std::int64_t>& present);
std::string failures_text(const std::vector<Failure>& failures);
std::string adversary_text(const Adversary& adversary);
std::string cost_model_text(CostModel model);

}  // namespace pram::inputs
