// What no output may replace. files.cpp asks here before it writes any file, so no command can forget to.
#pragma once

#include <cstdio>
#include <filesystem>

namespace pram::cli {

// No output may replace this open file. read_file() calls it.
void protect_file(std::FILE* file, const std::filesystem::path& path);

// No output may replace this file, or go anywhere inside this folder. It is for inputs that are yet to be
// read.
void protect(const std::filesystem::path& path);

// Whether the file is named as a program is, or reads as one.
bool is_program_file(const std::filesystem::path& path);

// Throws Refusal if writing `path` would replace an input or a program, or if its name promises a format that
// we never write. A command that has much to do before it writes calls this first.
void check_output(const std::filesystem::path& path);

// Throws Refusal if an earlier output of the command has taken this place.
void claim_output(const std::filesystem::path& path);

// For a command that writes the same outputs again and again.
void release_outputs();

}  // namespace pram::cli
