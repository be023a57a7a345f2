#include "families/outward_integral.h"

#include <algorithm>
#include <cmath>

#include "numerics/logarithms.h"

namespace yudo {
namespace {

// The integrand in the variable t, where the distance is unit * expm1(t): a power of the distance
// then falls exponentially. A finite range is closed by a second exponential, which smooths away
// any singularity at its end. The typical distance is at t = 1.
class OutwardIntegrand {
 public:
  OutwardIntegrand(const LogCurve& log_function, const OutwardRange& range)
      : log_function_(log_function), length_(range.length) {
    double reach = std::min(range.typical, length_);
    if (reach < length_ && length_ < kInf) reach = -length_ * std::log1p(-reach / length_);
    log_unit_ = std::log(std::max(reach, kSmallest) / std::expm1(1.0));
  }

  double distance(double t) const {
    return length_ == kInf ? stretched(t) : -length_ * std::expm1(-stretched(t) / length_);
  }

  std::vector<double> operator()(Doubles t) const {
    std::vector<double> distances(t.size());
    std::transform(t.begin(), t.end(), distances.begin(), [&](double u) { return distance(u); });
    std::vector<double> logs = log_function_(distances);
    for (std::size_t i = 0; i < t.size(); ++i)
      logs[i] += log_unit_ + t[i] - (length_ == kInf ? 0 : stretched(t[i]) / length_);
    return logs;
  }

 private:
  double stretched(double t) const { return -std::exp(log_unit_ + t) * std::expm1(-t); }

  const LogCurve& log_function_;
  double length_, log_unit_ = 0;
};

// Steps outwards until the integrand is negligible, or falls at so steady a rate that the rest of
// its integral is that of an exponential.
class TailScan {
 public:
  TailScan(const OutwardIntegrand& integrand, const OutwardRange& range) : range_(range) {
    constexpr std::size_t kStepsAtOnce = 6;
    for (double t = 0; !finished_;) {
      std::vector<double> steps;
      while (steps.size() < kStepsAtOnce && integrand.distance(t) <= range.farthest) {
        steps.push_back(t);
        t += std::clamp(std::floor(t / 4), 1.0, 16.0);
      }
      if (steps.empty()) break;
      const std::vector<double> logs = integrand(steps);
      for (std::size_t i = 0; i < steps.size() && !finished_; ++i) take(steps[i], logs[i]);
    }
    if (!is_negligible_) extrapolate();
  }

  // The ends of the panels to integrate, and the log of the integral past the last.
  const std::vector<double>& knots() const { return knots_; }
  double log_remainder() const { return log_remainder_; }

 private:
  struct Step {
    std::size_t knots = 0;
    double log_height = kNaN;
    double rate = kNaN;    // at which the log falls
    double change = kInf;  // how far that is from the known rate, or else from the last
    double doubt = kInf;   // the same, times the remainder's share of the integral
  };

  bool has_known_decay() const { return std::isfinite(range_.decay); }

  void take(double t, double log_height) {
    constexpr double kLogNegligible = -40;
    constexpr double kSteady = 1e-12;
    constexpr double kOnlyByUnderflow = 50;  // a function that vanishes past this t has not ended
    const bool has_underflowed = log_height == -kInf && t > kOnlyByUnderflow &&
                                 range_.length == kInf && last_.change < kNearlySteady;
    finished_ = std::isnan(log_height) || has_underflowed;
    if (finished_) return;
    Step step{knots_.size() + 1, log_height};
    if (t > 0) step.rate = (last_.log_height - log_height) / (t - knots_.back());
    knots_.push_back(t);
    top_ = std::max(top_, log_height);
    is_negligible_ = t > 0 && log_height <= top_ + kLogNegligible;
    step.change = std::abs(step.rate - (has_known_decay() ? range_.decay : last_.rate));
    step.doubt =
        step.change * std::min(1.0, std::exp(log_height - top_) / std::max(step.rate, kSmallest));
    if (range_.length == kInf && step.doubt < best_.doubt) best_ = step;
    last_ = step;
    finished_ = is_negligible_ || best_.doubt < kSteady;
  }

  void extrapolate() {
    constexpr double kLeastRate = 1e-10;  // less than this may be the rounding of a rate of 0
    constexpr double kMostDoubt = 1e-8;
    knots_.resize(best_.knots);
    const double rate = has_known_decay() ? range_.decay : best_.rate;
    if (!has_known_decay() && best_.change < kNearlySteady &&
        rate < kLeastRate + 3 * best_.change) {
      log_remainder_ = kInf;
    } else {
      const bool is_sound = best_.doubt < kMostDoubt * (has_known_decay() ? 1 : rate);
      log_remainder_ = is_sound ? best_.log_height - std::log(rate) : kNaN;
    }
  }

  static constexpr double kNearlySteady = 0.01;

  const OutwardRange& range_;
  std::vector<double> knots_;
  Step last_, best_;
  double top_ = -kInf, log_remainder_ = -kInf;
  bool finished_ = false, is_negligible_ = false;
};

// The share of the whole by which a panel may be wrong.
double error_share(const DensityPanel& panel, double log_total) {
  if (panel.log_mass == -kInf) return 0;
  return std::exp(panel.log_mass - log_total) * panel.error / panel.area;
}

}  // namespace

double log_outward_integral(const LogCurve& log_function, const OutwardRange& range) {
  // The estimate of a panel's error is about right at a kink, and far too large elsewhere.
  constexpr double kMostPanelError = 2e-11;
  constexpr double kMostError = 1e-7;
  constexpr std::size_t kMostOutwardPanels = 400;
  const OutwardIntegrand integrand(log_function, range);
  const TailScan scan(integrand, range);
  if (!(scan.log_remainder() < kInf)) return scan.log_remainder();

  DensityPanels panels;
  for (std::size_t i = 1; i < scan.knots().size(); ++i)
    panels.emplace_back(scan.knots()[i - 1], scan.knots()[i]);
  bool has_failed = false;
  const LogCurve watched = [&](Doubles t) {
    std::vector<double> logs = integrand(t);
    for (const double log : logs) has_failed = has_failed || std::isnan(log);
    return logs;
  };
  double log_total = kNaN;
  double error = 0;
  const auto choose = [&](DensityPanels& all) {
    measure(all, watched);
    log_total = scan.log_remainder();
    for (const DensityPanel& panel : all) log_total = log_add_exp(log_total, panel.log_mass);
    std::vector<bool> chosen(all.size());
    error = 0;
    for (std::size_t i = 0; i < all.size() && !has_failed; ++i) {
      const double share = error_share(all[i], log_total);
      chosen[i] = share > kMostPanelError + range.noise;
      error += std::max(share - range.noise, 0.0);
    }
    return chosen;
  };
  subdivide(panels, kMostOutwardPanels, choose, [](const DensityPanel& panel) {
    const double middle = (panel.lower + panel.upper) / 2;
    return std::pair(DensityPanel(panel.lower, middle), DensityPanel(middle, panel.upper));
  });
  return has_failed || error > kMostError ? kNaN : log_total;
}

}  // namespace yudo
