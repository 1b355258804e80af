#include "simulator/machine/frames.hpp"

namespace pram::machine {
namespace {

std::size_t column_bytes(const Frame& frame) { return (frame.size + kColumnHeaderWords) * sizeof(Word); }

std::string name_of_call(const Frame& frame) {
  std::string arguments;
  for (const auto& [name, slot] : frame.layout->integer_parameters) {
    arguments += (arguments.empty() ? " (" : ", ") + name + " = " + std::to_string(frame.slots()[slot].base);
  }
  return "a call of " + frame.layout->name + arguments + (arguments.empty() ? "" : ")");
}

}  // namespace

void Frames::free_columns(Frame& frame) {
  if (frame.columns != nullptr) {
    for (std::uint32_t slot = 0; slot < frame.slot_count; ++slot) {
      if (frame.columns[slot] == nullptr) continue;
      pool_.give(frame.columns[slot] - kColumnHeaderWords, column_bytes(frame));
      memory_.refund(frame.size);
    }
    pool_.give(frame.columns, frame.slot_count * sizeof(Word*));
  }
  if (frame.starter_of != nullptr) pool_.give(frame.starter_of, frame.size * sizeof(Lane));
}

Word* Frames::column(Frame& frame, std::uint32_t slot, ColumnFacts facts) {
  if (frame.columns == nullptr) {
    frame.columns = static_cast<Word**>(pool_.take_zeroed(frame.slot_count * sizeof(Word*)));
  }
  if (frame.columns[slot] == nullptr) {
    memory_.charge(frame.size);
    frame.columns[slot] = static_cast<Word*>(pool_.take(column_bytes(frame))) + kColumnHeaderWords;
  }
  header_of(frame.columns[slot]).facts = facts;
  frame.slots()[slot] = Lanes::column(frame.columns[slot]);
  return frame.columns[slot];
}

Word* Frames::spread(Frame& frame, std::uint32_t slot) {
  const Lanes old = frame.slots()[slot];
  Word* words = column(frame, slot);
  if (old.is_uniform()) {
    std::fill_n(words, frame.size, old.base);
  } else if (!old.is_column()) {
    for (Lane lane = 0, size = frame.size; lane < size; ++lane) words[lane] = old.at(lane);
  }
  return words;
}

void Frames::hold(Frame& frame, std::uint32_t slot, Grid grid) {
  frame.slots()[slot] = {address_of(&(header_of(column(frame, slot)).grid = grid)), Lanes::kGrid};
}

Lane* Frames::starter_list(Frame& frame) {
  return frame.starter_of = static_cast<Lane*>(pool_.take(frame.size * sizeof(Lane)));
}

ProcessorName name_of(const Frame* frame, Lane lane) {
  constexpr int kMostParts = 4;
  ProcessorName name;
  bool has_index = false, has_call = false;
  // A deep recursion is named by its innermost frames alone.
  for (int parts = 0, depth = 0; frame->parent != nullptr && parts < kMostParts && depth < 64; ++depth) {
    const Layout& layout = *frame->layout;
    std::string part;
    if (layout.is_parfor) {
      const Word index = frame->slots()[0].at(lane);
      if (!std::exchange(has_index, true)) name.index = index;
      part = layout.name + " = " + std::to_string(index);
    } else if (!std::exchange(has_call, true)) {
      part = name_of_call(*frame);
    }
    if (!part.empty()) name.label = parts++ > 0 ? part + ", " + name.label : std::move(part);
    lane = frame->starter(lane);
    frame = frame->parent;
  }
  if (name.label.empty()) name.label = "the top level";
  return name;
}

std::vector<Lane> path_of(const Frame* frame, Lane lane) {
  std::vector<Lane> path;
  for (; frame->parent != nullptr; frame = frame->parent) {
    if (frame->layout->is_parfor) path.push_back(lane);
    lane = frame->starter(lane);
  }
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace pram::machine
