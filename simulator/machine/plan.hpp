// Evaluates a statement for many lanes.
//
// What stays uniform or a line is computed at once. The rest becomes a list of passes, which run() takes a
// tile at a time, so that intermediate columns ("streams") never leave the L1 cache. A selection that fits
// one tile needs no list: its passes run as they are added.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "simulator/machine/code.hpp"
#include "simulator/machine/column_facts.hpp"
#include "simulator/machine/lanes.hpp"
#include "simulator/machine/loops.hpp"
#include "simulator/machine/symbols.hpp"

namespace pram::machine {

// Thrown for the first instruction that fails, at its lowest lane, whatever the order of the tiles.
struct LaneFault {
  const Instruction* instruction;
  FaultKind kind;
  Lane lane;
  Word a, b;
};

struct Store {
  Lanes address;
  Word offset;
  Lanes value;
};

struct Partition {
  Selection chosen, others;
};

class Plan {
 public:
  Plan(Pool& pool, Lane tile, bool fast_paths) : pool_(pool), tile_(tile), fast_paths_(fast_paths) {}

  // The selection is followed from now on; it may change whenever the plan is empty.
  void follow(const Selection& lanes) { lanes_ = &lanes; }
  bool empty() const { return streams_.empty() && stores_.empty() && !has_grids_; }

  // Lanes whose guard is 0 neither fail nor touch memory.
  Lanes guard{1, 0};

  // One lane's value is uniform, whatever its shape.
  Lanes simplest(Lanes value) const {
    return lanes_->size() == 1 && !value.is_stream() ? Lanes{value.at(lanes_->front()), 0} : value;
  }

  Lanes compute(const Instruction& instruction, Opcode op, Lanes a, Lanes b);
  Lanes join(Lanes a, Lanes b, SymbolTable& symbols, std::int64_t step, int line);
  // Calls `loop` with the value as its `a`, and the guard, if there is one, as its `b`.
  void visit(Loop loop, Lanes value, Word x, Word y);
  Lanes select(const Instruction& instruction, Lanes condition, Lanes yes, Lanes no);
  Lanes address(const Instruction& instruction, Lanes base, Lanes offset, Lanes stride);
  // For a handful of lanes, one loop over them beats a pass for each part of an address. Nothing if any
  // fails.
  std::optional<Lanes> locate_few(Lanes index, Lanes length, Lanes first, Lanes base, Lanes stride);
  Lanes load(Lanes address, Word offset);
  // The value as it is now, even if the slot that it came from is then assigned.
  Lanes snapshot(Lanes value);

  // True if a glance shows that no two lanes have the same address.
  bool evidently_distinct(Lanes address) const;
  ColumnFacts facts_of(Lanes value) const;
  // For use after run(), until release(). An address comes with the facts of its list. A value's list, if it
  // has one, holds the values themselves.
  std::pair<Strip, ColumnFacts> keep_address(Lanes address);
  Strip keep_value(Lanes value);
  void release();

  // For memory that no other lane reads: variables, and new cells.
  void store(const Store& store) { stores_.push_back(store); }
  // Accepts the stores if some order of the tiles lets every lane read memory as it was before the step.
  bool store_in_place(const std::vector<Store>& stores);

  void run();
  // Runs the plan, and splits the lanes. `others` is left empty unless it is wanted.
  Partition run_and_split(Lanes condition, bool wants_others);

 private:
  static constexpr int kNone = -1;

  struct Stream {
    Word* words = nullptr;
    bool is_whole = false;     // the words cover the selection, and not just the current tile
    bool is_borrowed = false;  // they are an array's or a variable's own
    bool is_guarded = false;   // its facts hold only where the guard does
    int source = kNone;        // if set, this is base + scale × source, and has not been computed
    Word base = 0, scale = 1;
    ColumnFacts facts{};
  };

  struct Pass {
    Loop loop;
    int a = kNone, b = kNone, c = kNone;
    Word x = 0, y = 0;
    int out = kNone, guard = kNone;
    const Instruction* instruction = nullptr;
    Opcode op = Opcode::halt;
  };

  // A line whose variable is the lane, or else the value of a stream.
  struct Form {
    int source;
    Lanes line;
  };

  // The addresses that a pass reads or writes.
  struct Footprint {
    Word least, most;
    Form form;
  };

  struct Join {
    SymbolTable* symbols;
    std::int64_t step;
  };

  static Lanes lanes_of(int stream) { return {stream, Lanes::kStream}; }
  static Word join_all(const Tile& tile);
  bool is_immediate() const { return lanes_->size() <= tile_; }
  int guard_stream();
  int stream_of(Lanes value);
  int borrow(Lanes address);
  int own_copy(int stream);
  int add(Pass&& pass);
  int add_operation(const Instruction& instruction, Opcode op, Lanes a, Lanes b);
  int find_equal(const Pass& pass) const;
  Word* tile_buffer();
  Form form_of(Lanes value);
  Lanes lanes_of(Form form);
  Lanes lanes_of(const Grid& grid);
  Word hold(const Grid& grid);
  Lanes load_grid(Grid address, Word offset);
  int add_stream(Word* words, bool is_borrowed);
  std::optional<Lanes> compute_on_forms(Opcode op, Lanes a, Lanes b);
  Footprint footprint(Form address) const;
  bool allows_in_place(const Footprint& written);
  const Word* keep_stream(int stream);
  bool compute_in_place(const Store& store);
  void add_stores();
  Word* words_of(int stream, Lane start) const {
    return stream == kNone ? nullptr : streams_[stream].words + (streams_[stream].is_whole ? start : 0);
  }
  Tile tile_of(const Pass& pass, Lane start, Lane size) const {
    const Lane* list = lanes_->list();
    // A list that has lost few lanes is still a range in most of its tiles.
    const bool is_range = list == nullptr || list[start + size - 1] - list[start] == size - 1;
    return {words_of(pass.out, start),
            words_of(pass.a, start),
            words_of(pass.b, start),
            words_of(pass.c, start),
            pass.x,
            pass.y,
            is_range ? nullptr : list + start,
            (*lanes_)[start],
            size};
  }
  std::optional<LaneFault> find_fault(const Pass& pass, Lane start, Lane size) const;
  template <class AfterTile>
  void run_tiles(AfterTile after_tile);
  void clear();

  Pool& pool_;
  Lane tile_;
  bool fast_paths_;
  const Selection* lanes_ = nullptr;
  std::vector<Stream> streams_;
  std::vector<Pass> passes_, store_passes_;
  std::vector<Store> stores_;
  std::vector<Footprint> footprints_;
  std::size_t reads_ = 0;  // the first footprints are of reads, and the rest of writes
  std::deque<Grid> grids_;
  bool has_grids_ = false;
  std::vector<Word*> tile_buffers_;
  std::size_t tile_buffers_used_ = 0;
  std::vector<std::pair<void*, std::size_t>> kept_;
  bool backward_ = false, forward_ = false;  // whether the tiles must be taken in that order
  Join join_{};
};

}  // namespace pram::machine
