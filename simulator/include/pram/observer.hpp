// Watching a run, step by step.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pram/result.hpp"

namespace pram {

// An array, or a variable. A variable has a cell for each processor or call that holds a copy of it, and its
// offsets are arbitrary numbers that tell those copies apart.
struct Store {
  std::int64_t id = 0;
  std::string name;  // "" for the result of a call, on its way to the caller
  bool is_variable = false;
  Data contents;  // of an array, as it was before the step that announces it
};

struct Cell {
  std::int64_t store = 0, offset = 0;  // in an array, the offset is row-major and counts from 0
};

// One read or write in a statement's text, as made by some processors of a batch.
struct Access {
  bool is_write = false;
  int cycle = 0;  // from 1; 0 for a processor's own variable, which needs no cycle
  Span span;
  std::vector<std::uint32_t> who;  // positions in Batch::processors
  std::vector<Cell> cells;         // one for each of `who`
  std::vector<Value> values;       // likewise; empty for the read of an own variable
  // For a write: the reads of this batch (positions in Batch::accesses) from which the same processor
  // computed the value. Reads that only gave an index are left out.
  std::vector<int> sources;
};

// Processors that take the same statement in lock step. A step has several batches if calls run side by side.
struct Batch {
  Span statement;
  int caller_line = 0;             // the line of the program's own file that led here
  std::vector<std::string> phase;  // outermost first
  // 0 is the top level. Others have their position in their parfor, or p in `processors`; nested and
  // side-by-side processors are numbered in order. No two processors of one step share a number.
  std::vector<std::int64_t> processors;
  std::vector<std::string> labels;  // "i = 3"
  std::vector<Access> accesses;
};

struct CellValue {
  Cell cell;
  Value value;
};

struct StepViolation {
  Violation violation;
  Cell cell;
};

struct StepSummary {
  std::int64_t number = 0;  // from 1
  std::int64_t active = 0;
  int line = 0;                      // of the first batch, in the program's own file
  std::vector<std::string> phase;    // of the first batch
  std::vector<std::int64_t> failed;  // processors that crashed just before this step
};

struct StepDetail {
  std::vector<Store> stores;  // those not announced before
  std::vector<Batch> batches;
  std::vector<CellValue> resolved;  // what the cells that several processors wrote at once now hold
  std::vector<StepViolation> violations;
};

// A step that ends in an error is not reported: Result::errors describes it.
class Observer {
 public:
  virtual ~Observer() = default;
  // Asked before each step. Detail costs time and memory in proportion to the step's accesses. The first
  // detailed step, and the first after a gap, announce every live array with its contents at that time.
  virtual bool wants_detail(std::int64_t step) = 0;
  // Detail is dropped for a step with more active processors than this.
  virtual std::int64_t most_processors() const { return INT64_MAX; }
  // Arrays with more cells than this are announced with their bounds and type, but no words.
  virtual std::int64_t most_cells() const { return INT64_MAX; }
  // The arrays of the header, before the first step. They are not announced again unless there is a gap.
  virtual void on_start(const std::vector<Store>& stores) = 0;
  virtual void on_step(const StepSummary& summary, const StepDetail* detail) = 0;
  // Where the cells of each of Result::outputs lie. A scalar has none, nor has an array above most_cells().
  virtual void on_outputs(const std::vector<std::vector<Cell>>& /*cells*/) {}
};

}  // namespace pram
