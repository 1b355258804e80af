// Numbers in sentences.
#pragma once

#include <cstdint>
#include <string>

namespace pram {

// "1,048,576".
std::string grouped(std::int64_t number);

// "1 cell", "1,024 cells". Without a `plural`, the noun takes an s.
std::string counted(std::int64_t count, const std::string& noun, const std::string& plural = {});

}  // namespace pram
