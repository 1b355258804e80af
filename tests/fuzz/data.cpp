// Any text gives a well-formed value or a message, whether it was typed or saved.
#include "simulator/inputs/read.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pram::fuzz {
namespace {

template <class Read>
void check_reading(Read read) {
  try {
    const Data data = read();
    require(data.words.size() == data.size() * data.type.width(), "every cell has all of its fields");
  } catch (const std::invalid_argument& refusal) {
    require(*refusal.what() != '\0', "a refusal gives its reason");
  }
}

}  // namespace

void try_input(std::string_view bytes) {
  constexpr int kRanks[] = {1, 1, 2, 0}, kWidths[] = {1, 1, 2, 4};
  constexpr const char* kColumns[] = {"", "", "", "score", "2", "all"};
  const Expected expected{kRanks[choose(bytes, 4)], static_cast<Notation>(choose(bytes, 3)),
                          kWidths[choose(bytes, 4)]};
  const FileHints hints{kColumns[choose(bytes, 6)], static_cast<inputs::Decimal>(choose(bytes, 3))};
  check_reading([&] { return read_typed(bytes, expected); });
  check_reading([&] { return read_saved(bytes, expected, hints).data; });
}

}  // namespace pram::fuzz
