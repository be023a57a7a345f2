#include "integration/sampling.h"

#include <algorithm>

#include "integration/peak.h"
#include "integration/proposal.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

using Eigen::Index;

constexpr double kHeaviestTail = 0.5;      // beyond it the weights have no variance
constexpr std::size_t kLeastBlocks = 250;  // enough to estimate that tail and the standard error
constexpr std::size_t kMostBlocks = 25000;
constexpr int kMostRounds = 10;
constexpr double kLittleGain = 0.8;    // a refit that needs this share of the draws is the last
constexpr double kMargin = 1.15;       // on the draws needed, since their number is an estimate
constexpr double kWidthsPerUnit = 5;   // a step of 1 is then large but not absurd: see Objective
constexpr double kSamePeakWithin = 3;  // standard deviations
constexpr double kLeastSmoothDrop = 0.05;  // where the curvature promises 1/2; less shows a kink
// Weights are tempered by powers of this, until one draw in so many counts.
constexpr double kTempering = 0.75;
constexpr int kMostTemperings = 40;
constexpr double kDrawsPerEffective = 10;
constexpr double kMoreForTail = 2.5;  // times the draws, while the weights' tail is in doubt

[[noreturn]] void refuse_sampling(const std::string& reason) {
  throw NumericError("Importance sampling cannot be trusted here: " + reason +
                     ". A proper `prior`, or `lower` and `upper` around one peak, may help.");
}

// The integrand in coordinates that are free of bounds, and scaled to its peak along each axis.
class Target final : public Objective {
 public:
  Target(Integrand& integrand, Point start) : integrand_(integrand), x_(std::move(start)) {
    std::vector<double> widths = integrand.widths();
    for (std::size_t step = 0; step < 4 * x_.size(); ++step) {
      const std::size_t i = step % x_.size();
      const Peak peak =
          find_peak(integrand.slice(i, x_), integrand.range(i), {x_[i], widths[i]}).peak;
      x_[i] = peak.x;
      widths[i] = peak.width;
    }
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const RangeLink link(integrand.range(i), x_[i]);
      const Interval reach = {-link.reach(kLeft), link.reach(kRight)};
      axes_.push_back({link, kWidthsPerUnit * widths[i] / link.unit(),
                       link.range().is_whole_line() ? Interval{} : reach});
    }
  }

  Index size() const { return static_cast<Index>(x_.size()); }
  const Point& last_x() const { return x_; }  // the variables themselves, at the last value

  double value(const Vector& point) const override {
    double log_jacobian = 0;
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const auto& [link, unit, reach] = axes_[i];
      const double u = point[static_cast<Index>(i)] * unit;
      if (!(reach.lower < u && u < reach.upper)) return kNaN;
      x_[i] = link.x(u);
      log_jacobian += link.log_jacobian(x_[i]) + std::log(unit);
    }
    return integrand_(x_).log_value + log_jacobian;
  }

  Vector point_of(const Point& x) const {
    Vector point(size());
    for (std::size_t i = 0; i < x.size(); ++i)
      point[static_cast<Index>(i)] = axes_[i].link.u(x[i]) / axes_[i].unit;
    return point;
  }

 private:
  struct ScaledLink {
    RangeLink link;
    double unit;
    Interval reach;
  };

  Integrand& integrand_;
  mutable Point x_;
  std::vector<ScaledLink> axes_;
};

// Nothing at a kink.
std::optional<Proposal> laplace_approximation(const Target& target, const NewtonResult& top) {
  if (top.status != Termination::kMaximum) return std::nullopt;
  for (Index i = 0; i < target.size(); ++i) {
    Vector step = top.point;
    step[i] += 1 / std::sqrt(-top.local.hessian(i, i));
    if (top.local.value - target.value(step) < kLeastSmoothDrop) return std::nullopt;
  }
  return Proposal::around(top.point, -top.local.hessian);
}

// Refuses a second peak, since no weight would ever reveal one that is never drawn near.
Proposal first_proposal(const Target& target, const std::vector<Point>& maxima) {
  NewtonResult top = newton_maximise(target, Vector::Zero(target.size()));
  if (top.status == Termination::kLevelsOff || top.status == Termination::kFlat) {
    refuse_sampling(
        "the integrand does not fall in every direction, so its convergence is undecided");
  }
  std::optional<Proposal> proposal = laplace_approximation(target, top);
  if (!proposal) {  // a kink or a jump at the peak: start from the widths along the axes
    const Matrix precision =
        Matrix::Identity(target.size(), target.size()) * kWidthsPerUnit * kWidthsPerUnit;
    proposal = Proposal::around(top.point, precision);
  }
  for (const Point& x : maxima) {
    const NewtonResult rival = newton_maximise(target, target.point_of(x));
    const std::optional<Proposal> there = laplace_approximation(target, rival);
    if (!there || proposal->distance(rival.point) < kSamePeakWithin) continue;
    const double log_ratio =
        rival.local.value + there->log_volume() - top.local.value - proposal->log_volume();
    if (std::abs(log_ratio) < -std::log(kNegligiblePeak)) {
      refuse_sampling("the integrand has more than one peak");
    }
    if (log_ratio > 0) {
      top = rival;
      proposal = there;
    }
  }
  return *proposal;
}

// The weights from one proposal.
class Run {
 public:
  Run(const Target& target, const Proposal& proposal, Random& random)
      : target_(target), proposal_(proposal), random_(random) {}

  std::size_t blocks() const { return logs_.size() / Proposal::kBlock; }
  const std::vector<double>& log_weights() const { return logs_; }
  double share_unknown() const { return unknown_ / static_cast<double>(logs_.size()); }

  Matrix add_block(std::vector<double>* x = nullptr) {
    Matrix points = proposal_.draw_block(random_);
    const Vector log_density = proposal_.log_density(points);
    for (Index i = 0; i < points.cols(); ++i) {
      const double value = target_.value(points.col(i));
      if (std::isnan(value)) ++unknown_;
      logs_.push_back(std::isnan(value) ? -kInf : value - log_density[i]);
      if (x != nullptr) x->insert(x->end(), target_.last_x().begin(), target_.last_x().end());
    }
    return points;
  }

  // The standard error comes from the spread of the blocks' means.
  Estimate estimate() const {
    const double top = *std::max_element(logs_.begin(), logs_.end());
    if (top == -kInf) refuse_sampling("the integrand is 0 at every draw");
    Vector means = Vector::Zero(static_cast<Index>(blocks()));
    for (std::size_t i = 0; i < logs_.size(); ++i) {
      means[static_cast<Index>(i) / Proposal::kBlock] +=
          std::exp(logs_[i] - top) / Proposal::kBlock;
    }
    const auto count = static_cast<double>(blocks());
    const double mean = means.mean();
    const double variance = (means.array() - mean).square().sum() / (count - 1);
    return {top + std::log(mean), std::sqrt(variance / count) / mean};
  }

  double blocks_needed() const {
    return static_cast<double>(blocks()) * std::pow(estimate().error / kStandardError, 2);
  }

  // Raised to a power below 1 if too few of them count for a covariance to be estimated
  // (Koblents and Miguez 2015).
  Vector tempered_weights() const {
    const double top = *std::max_element(logs_.begin(), logs_.end());
    Vector weights(static_cast<Index>(logs_.size()));
    for (int softening = 0; softening < kMostTemperings; ++softening) {
      const double power = std::pow(kTempering, softening);
      for (std::size_t i = 0; i < logs_.size(); ++i) {
        weights[static_cast<Index>(i)] = std::exp(power * (logs_[i] - top));
      }
      const double effective = weights.sum() * weights.sum() / weights.squaredNorm();
      if (effective > static_cast<double>(logs_.size()) / kDrawsPerEffective) break;
    }
    return weights;
  }

 private:
  const Target& target_;
  const Proposal& proposal_;
  Random& random_;
  std::vector<double> logs_;
  double unknown_ = 0;
};

// Refits the proposal to its own weighted draws for as long as that saves more than it costs.
Proposal adapt(const Target& target, Proposal proposal, Random& random) {
  const Index blocks = 30 + 6 * target.size();
  Proposal best = proposal;
  double least_needed = kInf;
  for (int round = 0; round < kMostRounds; ++round) {
    Run run(target, proposal, random);
    Matrix points(target.size(), blocks * Proposal::kBlock);
    for (Index i = 0; i < blocks; ++i) {
      points.middleCols(i * Proposal::kBlock, Proposal::kBlock) = run.add_block();
    }
    const double needed = run.blocks_needed();
    const bool gained_little = needed > kLittleGain * least_needed && needed < kMostBlocks / 5.0;
    if (needed < least_needed) best = proposal;
    least_needed = std::min(least_needed, needed);
    const auto refitted = Proposal::fitted_to(points, run.tempered_weights());
    if (needed < kLeastBlocks || (gained_little && round > 1) || !refitted) break;
    proposal = *refitted;
  }
  return best;
}

}  // namespace

double tail_shape(std::vector<double> logs) {
  const double count = std::floor(3 * std::sqrt(static_cast<double>(logs.size())));
  const auto threshold = logs.begin() + static_cast<std::ptrdiff_t>(count);
  std::nth_element(logs.begin(), threshold, logs.end(), std::greater<>());
  double excess = 0;
  for (auto log = logs.begin(); log != threshold; ++log) excess += *log - *threshold;
  return excess / count;
}

Estimate by_sampling(Integrand& integrand, const Peaks& peaks, std::uint64_t seed,
                     WeightedDraws& kept) {
  Random random(seed);
  const Target target(integrand, peaks.centre);
  const Proposal proposal = adapt(target, first_proposal(target, peaks.maxima), random);
  Run run(target, proposal, random);
  while (run.blocks() < kLeastBlocks) run.add_block(&kept.x);
  kept.log_weights = run.log_weights();
  for (;;) {
    if (run.share_unknown() > kStandardError / 2) {
      refuse_sampling("the integrand is NaN, or beyond the reach of doubles, at too many draws");
    }
    // Bounded weights can look heavy-tailed until enough draws have reached their bound.
    const double shape = tail_shape(run.log_weights());
    const bool trusted = shape < kHeaviestTail;
    if (!trusted && (!(shape < 1) || run.blocks() > kMostBlocks / 5)) {
      refuse_sampling("the weights have too heavy a tail, as they do when the integral diverges");
    }
    const auto blocks = static_cast<double>(run.blocks());
    const double needed = std::max(run.blocks_needed(), trusted ? 0 : kMoreForTail * blocks);
    if (needed <= blocks) return run.estimate();
    if (needed > kMostBlocks)
      refuse_sampling("the weights vary too much to reach an error of 0.001");
    while (static_cast<double>(run.blocks()) < kMargin * needed) run.add_block();
  }
}

}  // namespace yudo::integration
