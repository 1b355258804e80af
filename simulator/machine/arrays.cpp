// Allocating arrays, freeing those that nothing refers to, and showing values.
#include <unordered_set>

#include "simulator/machine/cells.hpp"
#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

constexpr std::size_t kMostPrintedLines = 10'000, kMostPrintedCells = 1'000;

std::string cells_text(const Data& data, std::size_t dimension, std::size_t& cell) {
  if (dimension == data.bounds.size()) return to_string(data.at(cell++));
  std::string text = "[";
  for (Word k = 0; k < data.bounds[dimension].length; ++k) {
    if (cell >= kMostPrintedCells || text.size() > 16 * kMostPrintedCells) return text + ", ...]";
    text += (k > 0 ? ", " : "") + cells_text(data, dimension + 1, cell);
  }
  return text + "]";
}

}  // namespace

// Lanes that ask for equal arrays get them side by side in one block, so that their addresses are a line.
void Machine::allocate(const Instruction& in) {
  const ArrayDeclaration& declaration = code_.arrays[in.detail];
  const bool are_equal =
      std::all_of(declaration.extents.begin(), declaration.extents.end(), [&](const auto& extent) {
        return plan_.simplest(value(extent.first)).is_uniform() &&
               plan_.simplest(value(extent.length)).is_uniform();
      });
  value(in.to) = {};
  if (!are_equal) {
    Word* column = frames_.column(frame(), in.to.index());
    lanes().for_each([&](Lane lane) { column[lane] = allocate_block(declaration, lane, 1).first_cell; });
    return;
  }
  const Block& block = allocate_block(declaration, lanes().front(), lanes().size());
  if (lanes().list() == nullptr) {
    value(in.to) =
        Lanes::through(lanes().front(), block.first_cell, lanes().size() > 1 ? block.copy_bytes() : 0);
  } else {
    Word* column = frames_.column(frame(), in.to.index());
    for (Lane k = 0; k < lanes().size(); ++k) column[lanes()[k]] = block.first_cell + k * block.copy_bytes();
  }
  if (declaration.input == nullptr) return;
  if (const std::optional<Word> lost =
          copy_in(*declaration.input, declaration.type, block.first_cell, code_)) {
    throw Fault{overflow, Opcode::to_real, in.place, *lost};
  }
}

const Block& Machine::allocate_block(const ArrayDeclaration& declaration, Lane lane, Word copies) {
  Block block{.declaration = &declaration, .copies = copies};
  for (std::size_t k = 0; k < declaration.extents.size(); ++k) {
    block.bounds[k] = {value(declaration.extents[k].first).at(lane),
                       value(declaration.extents[k].length).at(lane)};
  }
  if (memory_.should_collect(memory_.measure(block))) collect_garbage();
  if (clock_ > 0 || loop_turns_ > 0) weighed_turns_ += turns_for(block.cells * copies);
  return memory_.allocate(block);
}

// A sleeping task's frames lie on the chain of some task that it waits for.
void Machine::collect_garbage() {
  std::unordered_set<const Frame*> seen;
  Word effort = 0;
  const auto mark_task = [&](const Task* task) {
    for (const Frame* frame = task->frame; frame != nullptr && seen.insert(frame).second;
         frame = frame->parent) {
      effort += mark_arrays(*frame);
    }
  };
  if (task_ != nullptr) mark_task(task_);
  std::for_each(this_round_.begin() + static_cast<std::ptrdiff_t>(round_position_), this_round_.end(),
                mark_task);
  std::for_each(next_round_.begin(), next_round_.end(), mark_task);
  std::for_each(started_.begin(), started_.end(), mark_task);
  for (const Access& access : accesses_.all) {
    if (accesses_.lanes(access).size() == 1 && !access.is_note)
      memory_.mark(access.address.at(accesses_.lanes(access), 0));
  }
  memory_.sweep(effort, [&](const Block& block) {
    if (finds_races()) races_.forget(block);
  });
}

// Inactive lanes may hold any number. At worst it keeps a dead array a little longer.
Word Machine::mark_arrays(const Frame& frame) {
  Word effort = frame.slot_count;
  for (const std::uint32_t slot : frame.layout->addresses) {
    const Lanes address = frame.slots()[slot];
    const Lane count = address.is_uniform() ? 1 : frame.size;
    for (Lane lane = 0; lane < count; ++lane) memory_.mark(address.at(lane));
    effort += count;
  }
  for (std::uint32_t slot = frame.layout->slots; slot < frame.slot_count; ++slot)
    memory_.mark(frame.slots()[slot].base);
  return effort;
}

Data Machine::data_of(const View& view, Lane lane) {
  std::vector<Word> fields, strides;
  std::vector<Bounds> bounds;
  fields.reserve(view.fields.size());
  for (const Operand field : view.fields) fields.push_back(value(field).at(lane));
  for (const View::Dimension& dimension : view.dimensions) {
    bounds.push_back({value(dimension.first).at(lane), value(dimension.length).at(lane)});
    strides.push_back(value(dimension.stride).at(lane));
  }
  const Word address = view.address ? value(*view.address).at(lane) : address_of(fields.data());
  Data data = copy_out(view.type, address, bounds, strides, code_.garbage && view.address);
  data.symbols = symbols_;
  return data;
}

std::string Machine::text_of(const std::vector<TextPiece>& pieces, Lane lane) {
  std::string text;
  for (const TextPiece& piece : pieces) {
    std::size_t cell = 0;
    text += piece.view ? cells_text(data_of(*piece.view, lane), 0, cell) : piece.text;
  }
  return text;
}

void Machine::print(const Instruction& in) {
  if (tally_.overlay.is_open()) throw NeedsExactRun{};  // the lines come in the order of their steps
  std::vector<std::string>& printed = result_.printed;
  for (Lane k = 0; k < lanes().size() && printed.size() <= kMostPrintedLines; ++k) {
    printed.push_back(printed.size() < kMostPrintedLines ? text_of(code_.texts[in.detail], lanes()[k])
                                                         : "(the rest of what was printed is left out)");
  }
}

void Machine::start() {
  if (feed_) {
    feed_->start();
    is_watched_ = feed_->begin_step(1);
    set_alone(true);
  }
  started_at_ = std::chrono::steady_clock::now();
}

void Machine::halt() {
  result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_at_).count();
  if (!options_.keep_outputs) return;
  for (const OutputView& output : code_.outputs)
    result_.outputs.push_back({output.name, data_of(output.view, 0)});
  if (feed_) feed_->locate_outputs([&](Operand operand) { return value(operand).at(0); });
}

}  // namespace pram::machine
