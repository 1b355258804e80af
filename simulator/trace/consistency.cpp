#include "simulator/trace/consistency.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <unordered_map>

#include "simulator/trace/reader.hpp"
#include "simulator/trace/schema.hpp"

namespace pram::trace {
namespace {

using nlohmann::json;

// Counts and offsets are doubles here, as in the viewer: no product of a damaged trace's numbers overflows
// one.
std::size_t length(const json& sequence) {
  if (sequence.is_array()) return sequence.size();
  return static_cast<std::size_t>(std::min(sequence["count"].get<double>(), kMostTraceItems + 1.0));
}

class Sequence {
 public:
  explicit Sequence(const json& sequence) : list_(sequence.is_array() ? &sequence : nullptr) {
    if (sequence.is_number()) from_ = sequence;
    if (sequence.is_object()) from_ = sequence["from"], by_ = sequence["by"];
  }
  double operator[](std::size_t k) const {
    return list_ ? (*list_)[k].get<double>() : from_ + by_ * static_cast<double>(k);
  }

 private:
  const json* list_;
  double from_ = 0, by_ = 0;
};

const json& list(const json& object, const char* key) {
  static const json kEmpty = json::array();
  const auto found = object.find(key);
  return found == object.end() ? kEmpty : *found;
}

class Checker {
 public:
  explicit Checker(const json& trace) : files_(trace["sources"].size()) {
    count(list(trace["setup"], "present"));
    for (const json& store : trace["stores"]) announce(store);
    for (position_ = 0; *position_ < trace["steps"].size(); ++*position_)
      check_step(trace["steps"][*position_]);
    position_.reset();
    for (const json& output : trace["result"]["outputs"]) check_output(output);
    for (const json& message : trace["result"]["messages"]) {
      if (message.contains("at")) check_span(message["at"]);
      check_race(message);
    }
  }

 private:
  void require(bool holds, const char* complaint) const {
    if (!holds) throw Flaw{position_ ? fmt::format(".steps[{}]", *position_) : "", complaint};
  }

  std::size_t count(const json& sequence) {
    items_ += static_cast<std::int64_t>(length(sequence));
    if (items_ <= kMostTraceItems) return length(sequence);
    throw BadTrace(Status::limit,
                   fmt::format("holds more than {} processors and accesses, which is the limit; "
                               "record a part of the run with --trace-steps",
                               kMostTraceItems));
  }

  double checked_size(const json& store) const {
    double size = store.contains("bounds") ? 1 : HUGE_VAL;
    for (const json& bounds : list(store, "bounds")) {
      require(bounds[1].is_number() && bounds[1] >= 0, "has an array whose length is not a count");
      size *= bounds[1].get<double>();
    }
    require(!store.contains("values") || static_cast<double>(store["values"].size()) == size,
            "has an array whose values do not fill its bounds");
    return size;
  }

  void announce(const json& store) {
    const double size = checked_size(store);
    const auto [place, is_new] = sizes_.try_emplace(store["id"].get<double>(), size);
    require(is_new || place->second == size, "gives two arrays the same id");
  }

  void check_span(const json& span) const {
    require(span[0] < files_, "points into a source that is not there");
  }

  // An array that no recorded step saw was never announced.
  void check_output(const json& output) const {
    const double size = checked_size(output);
    if (!output.contains("store")) return;
    require(output.contains("offsets") && output.contains("values") &&
                static_cast<double>(length(output["offsets"])) == size,
            "has a result whose offsets do not fill its bounds");
    if (sizes_.count(output["store"].get<double>()) == 0) return;
    const Sequence offsets(output["offsets"]);
    for (std::size_t k = 0; k < length(output["offsets"]); ++k) check_cell(output["store"], offsets[k]);
  }

  void check_race(const json& violation) const {
    if (!violation.contains("race")) return;
    const json& race = violation["race"];
    for (const char* access : {"earlier", "later"}) check_span(race[access]["at"]);
    check_span(race["spawn"]);
  }

  void check_cell(double store, double offset) const {
    const auto found = sizes_.find(store);
    require(found != sizes_.end(), "uses an array or variable that was never announced");
    require(found->second == HUGE_VAL || (0 <= offset && offset < found->second),
            "uses a cell outside its array");
  }

  void check_step(const json& step) {
    require(step["step"] == next_step_, "is out of order: a step before it is missing or repeated");
    require(!step.contains("count") || !step.contains("batches"), "has detail, but stands for several steps");
    next_step_ += step.value("count", 1.0);
    count(list(step, "failed"));
    for (const json& store : list(step, "stores")) announce(store);
    for (const json& batch : list(step, "batches")) check_batch(batch);
    for (const json& item : list(step, "resolved")) check_cell(item["store"], item["offset"]);
    for (const json& item : list(step, "violations")) {
      check_cell(item["store"], item["offset"]);
      check_race(item);
    }
  }

  void check_batch(const json& batch) {
    check_span(batch["at"]);
    const std::size_t processors = count(batch["processors"]);
    const json& labels = batch["labels"];
    require(length(labels.is_array() ? labels : labels["numbers"]) == processors,
            "does not have one label for each processor");
    for (const json& access : batch["accesses"]) {
      check_access(access, static_cast<double>(processors));
      for (const json& source : list(access, "sources")) {
        require(source < batch["accesses"].size() &&
                    batch["accesses"][source.get<std::size_t>()]["kind"] == "read",
                "has a write whose source is not one of its batch's reads");
      }
    }
  }

  void check_access(const json& access, double processors) {
    check_span(access["at"]);
    const std::size_t size = count(access["who"]);
    const bool has_values = access["kind"] == "write" || access.contains("values");
    require(length(access["offsets"]) == size &&
                (access["store"].is_number() || length(access["store"]) == size) &&
                (!has_values || list(access, "values").size() == size),
            "has an access whose lists differ in length");
    const Sequence who(access["who"]), stores(access["store"]), offsets(access["offsets"]);
    for (std::size_t k = 0; k < size; ++k) {
      require(0 <= who[k] && who[k] < processors, "has an access by a processor that is not in its batch");
      check_cell(stores[k], offsets[k]);
    }
  }

  std::size_t files_;
  std::optional<std::size_t> position_;       // in `steps`
  std::unordered_map<double, double> sizes_;  // by id; infinite for a variable
  double next_step_ = 1;
  std::int64_t items_ = 0;
};

}  // namespace

void check_consistency(const json& trace) { const Checker checker(trace); }

}  // namespace pram::trace
