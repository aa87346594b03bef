#include "jobs/report.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <cmath>
#include <set>

namespace swarmsift {
namespace {

std::vector<std::string> workers_with(const Json& workers, const std::string& health,
                                      bool by_thread) {
  std::vector<std::string> names;
  for (const Json& worker : workers) {
    if (worker.at("health") != health || (!by_thread && worker.at("thread") != 0)) continue;
    const std::string thread =
        by_thread ? fmt::format(" thread {}", count_in(worker.at("thread"))) : "";
    names.push_back(fmt::format("rank {}{} on {}", count_in(worker.at("rank")), thread,
                                worker.at("host").get<std::string>()));
  }
  return names;
}

std::string significant_text(double number, int digits) {
  const int place = number == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(number))));
  return std::abs(place) > 8 ? fmt::format("{:.{}e}", number, digits - 1)
                             : fmt::format("{:.{}f}", number, std::max(digits - 1 - place, 0));
}

}  // namespace

ScoreFormat::ScoreFormat(const Json& holder)
    : metric_(definition_of(named_value<Metric>(holder.at("metric")))) {}

std::string ScoreFormat::text(const Json& score, int decimals) const {
  if (!std::isfinite(number_in(score))) return "-";
  if (has_unit()) return significant_text(number_in(score), decimals + 3);
  return is_share() ? fmt::format("{:.{}f}%", plotted(score), decimals)
                    : fmt::format("{:.{}f}", plotted(score), decimals + 2);
}

std::string ScoreFormat::change(const Json& gain, const Json& interval) const {
  if (metric_.sign() < 0) {
    const auto signed_text = [](const Json& number) {
      return (number_in(number) < 0 ? "" : "+") + significant_text(finite_number(number), 3);
    };
    return fmt::format("a gain of {}, 95% interval {} to {}", signed_text(gain),
                       signed_text(interval.at(0)), signed_text(interval.at(1)));
  }
  return fmt::format("{1:+.{0}f}{2}, 95% interval {3:+.{0}f} to {4:+.{0}f}", is_share() ? 1 : 3,
                     plotted(gain), is_share() ? " points" : "", plotted(interval.at(0)),
                     plotted(interval.at(1)));
}

Json subsets_json(const std::vector<ScoredSubset>& subsets) {
  Json list = Json::array();
  for (const ScoredSubset& subset : subsets) {
    list.push_back({{"features", subset.features}, {"cv_score", subset.cv_score}});
    if (subset.cost) list.back()["total_cost"] = *subset.cost;
  }
  return list;
}

void add_settings(const EstimatorOptions& estimator, const SvmOptions& svm, Json& result) {
  result["estimator"] = estimator.command.empty() ? name_of(estimator.kind) : "command";
  result["cost"] = svm.cost;
  result["gamma"] = or_null(svm.gamma);
  if (estimator.kind == EstimatorKind::knn)
    result["neighbours"] = estimator.neighbours.value_or(default_neighbours);
}

void add_table(const Table& table, Json& result) {
  result["task"] = name_of(table.task());
  result["majority_rate"] = Target({table, table.all_rows()}).majority_rate();
}

std::string estimator_arguments(const Json& result) {
  if (result.contains("neighbours"))
    return fmt::format("--neighbours {}", count_in(result["neighbours"]));
  const Json& gamma = result.at("gamma");
  return fmt::format("--cost {}{}", number_in(result.at("cost")),
                     gamma.is_null() ? "" : fmt::format(" --gamma {}", number_in(gamma)));
}

Json workers_json(const std::vector<WorkerUsage>& workers) {
  Json list = Json::array();
  for (const WorkerUsage& worker : workers) {
    list.push_back({{"rank", worker.rank},
                    {"thread", worker.thread},
                    {"host", worker.host},
                    {"evaluations", worker.evaluations},
                    {"busy_seconds", worker.busy_seconds},
                    {"health", name_of(worker.health)}});
  }
  return list;
}

void add_job(const Json& job, const Runtime& runtime, Json& result) {
  result["seed"] = runtime.seed();
  result["schedule"] = name_of(runtime.schedule());
  result.update(job);
  const Usage usage = runtime.usage();
  result["stopped_early"] = usage.stopped_early;
  result["seconds"] = usage.seconds;
  // A job whose tasks are whole searches counts their evaluations itself.
  result["evaluations"] = job.value("evaluations", usage.evaluations);
  result["from_cache"] = usage.from_cache;
  result["from_checkpoint"] = usage.from_checkpoint;
  result["reissued"] = usage.reissued;
  result["workers"] = workers_json(usage.workers);
}

Paragraph describe_usage(const Json& result) {
  const Json& workers = result.at("workers");
  std::set<std::size_t> ranks;
  for (const Json& worker : workers) ranks.insert(count_in(worker.at("rank")));
  const bool threaded = workers.size() > ranks.size();
  std::string pool =
      ranks.size() > 1 ? counted(ranks.size(), "rank") : counted(workers.size(), "thread");
  if (ranks.size() > 1 && threaded)
    pool += " of " + counted(workers.size() / ranks.size(), "thread");

  std::vector<std::string> saved;
  for (const auto& [key, words] :
       {std::pair("from_cache", "from the cache"), {"from_checkpoint", "from the checkpoint"}}) {
    const std::size_t count = count_in(result.at(key));
    if (count > 0) saved.push_back(fmt::format("{} {}", fmt::group_digits(count), words));
  }
  Paragraph paragraph{{fmt::format(
      "{}{} in {} on {}; {} schedule, seed {}.", counted(result.at("evaluations"), "evaluation"),
      saved.empty() ? "" : " (" + listed(saved) + ")",
      duration_text(finite_number(result.at("seconds"))), pool,
      result.at("schedule").get<std::string>(), result.at("seed").dump())}};
  if (const auto slow = workers_with(workers, "slow", threaded); !slow.empty()) {
    paragraph.lines.push_back("Slow: " + listed(slow, 10) + ".");
  }
  if (const auto lost = workers_with(workers, "lost", false); !lost.empty()) {
    paragraph.lines.push_back("Lost: " + listed(lost, 10) + ". The other ranks did the work.");
  }
  return paragraph;
}

}  // namespace swarmsift
