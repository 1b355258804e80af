#include "cli/classroom/zip.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>

namespace pram::cli {
namespace {

constexpr std::array<std::uint32_t, 256> kCrcTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >> 1) ^ (table[byte] & 1 ? 0xEDB88320 : 0);
  }
  return table;
}();

std::uint32_t crc32(const std::string& bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const unsigned char byte : bytes) crc = (crc >> 8) ^ kCrcTable[(crc ^ byte) & 0xFF];
  return ~crc;
}

// A little-endian field.
std::string field(int size, std::uint64_t value) {
  std::string bytes;
  for (int k = 0; k < size; ++k, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  if (value != 0) throw std::runtime_error("the bundle is too large for a ZIP archive");
  return bytes;
}

// The fields that an entry's own header and its line in the directory share.
std::string description(const ZipEntry& entry) {
  constexpr int kVersion = 10, kNamesAreUtf8 = 0x800, kStored = 0, kMidnight = 0, kFirstOfJanuary1980 = 0x21;
  return field(2, kVersion) + field(2, kNamesAreUtf8) + field(2, kStored) + field(2, kMidnight) +
         field(2, kFirstOfJanuary1980) + field(4, crc32(entry.contents)) + field(4, entry.contents.size()) +
         field(4, entry.contents.size()) + field(2, entry.name.size()) + field(2, 0);
}

}  // namespace

std::string zip_archive(const std::vector<ZipEntry>& entries) {
  constexpr int kMadeOnUnix = 0x030A;  // so that readers honour the modes
  std::string archive, directory;
  for (const ZipEntry& entry : entries) {
    const std::string shared = description(entry);
    const std::uint64_t mode = entry.is_executable ? 0100755 : 0100644;
    directory.append("PK\1\2").append(field(2, kMadeOnUnix)).append(shared).append(field(6, 0));
    directory.append(field(4, mode << 16)).append(field(4, archive.size())).append(entry.name);
    archive.append("PK\3\4").append(shared).append(entry.name).append(entry.contents);
  }
  const std::string count = field(2, entries.size());
  const std::string end = "PK\5\6" + field(4, 0) + count + count + field(4, directory.size()) +
                          field(4, archive.size()) + field(2, 0);
  return archive + directory + end;
}

}  // namespace pram::cli
