#include "mle/mixture_optimum.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/threads.h"

namespace yudo {
namespace {

// Moves each parameter that is not regular among the observations, in turn with Newton's method on
// the others.
class MixtureKinks {
 public:
  MixtureKinks(const LogLikelihood& likelihood, const Fixed& fixed)
      : likelihood_(likelihood), fixed_(fixed) {
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      if (is_free(fixed[i]) && !likelihood.parameters()[i].regular)
        kinks_.push_back({i, likelihood.landmarks(i)});
    }
  }

  Optimum improved(Point start) const {
    constexpr int kMostRounds = 30;
    Optimum best{Termination::kStalled, std::move(start)};
    for (int round = 0; round < kMostRounds; ++round) {
      check_interrupt();
      bool has_moved = round == 0;
      for (const Kink& kink : kinks_) has_moved = move(kink, best) || has_moved;
      if (!has_moved) break;
      best = improve(likelihood_, best.theta, with_kinks_at(best.theta));
    }
    return best;
  }

  // A kink that is lower as things stand may be higher once the other parameters have followed.
  Optimum optimised(Point start) const {
    const Point near = improved(std::move(start)).theta;
    Optimum best = optimise(likelihood_, near, with_kinks_at(near));
    for (bool has_moved = true; has_moved;) {
      has_moved = false;
      for (const Kink& kink : kinks_) {
        for (const std::ptrdiff_t step : {-1, 1, -2, 2, -3, 3}) {
          const Point theta = kink.moved(best.theta, step);
          if (theta == best.theta) continue;
          Optimum other = optimise(likelihood_, theta, with_kinks_at(theta));
          if (!other.is_maximum() || other.value <= best.value) continue;
          best = std::move(other);
          has_moved = true;
        }
      }
    }
    return best;
  }

 private:
  struct Kink {
    std::size_t index;
    std::vector<double> places;

    Point moved(Point theta, std::ptrdiff_t step) const {
      if (places.empty()) return theta;
      const auto from =
          std::lower_bound(places.begin(), places.end(), theta[index]) - places.begin();
      const auto last = static_cast<std::ptrdiff_t>(places.size()) - 1;
      theta[index] =
          places[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(from + step, 0, last))];
      return theta;
    }
  };

  Fixed with_kinks_at(const Point& theta) const {
    Fixed fixed = fixed_;
    for (const Kink& kink : kinks_) fixed[kink.index] = theta[kink.index];
    return fixed;
  }

  // To the highest of the kinks at growing distances on either side.
  bool move(const Kink& kink, Optimum& best) const {
    const Point from = best.theta;
    const auto count = static_cast<std::ptrdiff_t>(kink.places.size());
    for (std::ptrdiff_t step = 0; step < count; step += 1 + step / 2) {
      for (const std::ptrdiff_t signed_step : {-step, step}) {
        Point theta = kink.moved(from, signed_step);
        const double value = likelihood_.admits(theta) ? likelihood_.value(theta) : kNaN;
        if (value > best.value && value < kInf) best = {best.termination, std::move(theta), value};
      }
    }
    return best.theta != from;
  }

  const LogLikelihood& likelihood_;
  const Fixed& fixed_;
  std::vector<Kink> kinks_;
};

}  // namespace

Optimum improve_mixture(const LogLikelihood& likelihood, Point start, const Fixed& fixed) {
  if (!has_free_kinks(likelihood, fixed)) return improve(likelihood, std::move(start), fixed);
  return MixtureKinks(likelihood, fixed).improved(std::move(start));
}

Optimum optimise_mixture(const LogLikelihood& likelihood, Point start, const Fixed& fixed) {
  if (!has_free_kinks(likelihood, fixed)) return optimise(likelihood, std::move(start), fixed);
  return MixtureKinks(likelihood, fixed).optimised(std::move(start));
}

}  // namespace yudo
