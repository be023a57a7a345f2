// Let a_j be the log of weight_j f_j(x), and r_j = exp(a_j) / f(x) the row's membership of
// component j. Then log f has the score s = sum of r_j a_j', and the Hessian sum of r_j (a_j'' +
// a_j' a_j') - s s (Louis 1982). Both are first taken in each component's own parameters and the
// log of its weight, where all but the last term lie in blocks.
#include "families/mixture_terms.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "kernels/reduce.h"
#include "kernels/ties.h"

namespace yudo {
namespace {

// As kJetRows, but enough for a binned sample to be one block.
constexpr std::size_t kMixedRows = 424;

// A mixture's parameters, as its components take them.
struct ByComponent {
  ByComponent(const Mixture& mixture, Jets theta) : has_derivatives(coordinates_of(theta) > 0) {
    const std::vector<Jet> weights = mixture.layout().weights_of(theta);
    const Doubles last = weights.back().values();
    is_valid = std::all_of(last.begin(), last.end(), [](double weight) { return weight >= 0; });
    for (std::size_t j = 0; j < mixture.size(); ++j) {
      first.push_back(inner.size());
      own.emplace_back();
      for (const std::size_t i : mixture.layout().parameters[j]) {
        inner.push_back(theta[i]);
        own[j].push_back(has_derivatives ? Jet::variable(theta[i].values(), own[j].size())
                                         : theta[i]);
      }
      inner.push_back(log(weights[j]));
    }
  }

  const Jet& log_weight(std::size_t j) const { return inner[first[j] + own[j].size()]; }

  bool has_derivatives, is_valid;
  std::vector<std::vector<Jet>> own;  // each in a coordinate of its own
  std::vector<Jet> inner;             // for each component those, and the log of its weight
  std::vector<std::size_t> first;     // where each component's start among them
};

std::vector<JetView> views_of_jets(Jets jets) {
  std::vector<JetView> views(jets.size());
  std::transform(jets.begin(), jets.end(), views.begin(), std::mem_fn(&Jet::view));
  return views;
}

// Such a row has no membership, but 0 times a derivative that has overflowed would be NaN.
void clear_hopeless_rows(Jet& logs) {
  const std::size_t rows = logs.rows();
  double* slots = logs.data();
  for (std::size_t i = 0; i < rows; ++i) {
    if (slots[i] > Memberships::kHopeless) continue;
    for (std::size_t k = 1; k < logs.view().slots; ++k) slots[k * rows + i] = 0;
  }
}

// The components' terms at a block of rows, and what follows from them.
class MixedBlock {
 public:
  MixedBlock(const Mixture& mixture, const ByComponent& theta, Part part, const Values& rows)
      : theta_(theta), rows_(rows.count()), values_(rows_, 0) {
    std::vector<JetView> log_weights;
    logs_.reserve(mixture.size());
    for (std::size_t j = 0; j < mixture.size(); ++j) {
      logs_.push_back(mixture.component(j).terms(part, theta.own[j], rows));
      log_weights.push_back(theta.log_weight(j).view());
    }
    const std::size_t columns = theta.has_derivatives ? theta.inner.size() : mixture.size();
    storage_.resize(columns * rows_);
    const bool has_hopeless_rows = run(
        Memberships{views_of_jets(logs_), log_weights, rows_, values_.data(), storage_.data()}, {});
    if (part != Part::kDensity) refine_tails_near_one();
    if (!theta.has_derivatives) return;
    if (has_hopeless_rows) std::for_each(logs_.begin(), logs_.end(), clear_hopeless_rows);
    for (std::size_t a = 0; a < columns; ++a) scores_.push_back(&storage_[a * rows_]);
  }

  const Jet& values() const { return values_; }

  // For each row, in the coordinates of ByComponent::inner.
  Jet by_row() const {
    Jet outer(rows_, scores_.size());
    std::copy_n(values_.data(), rows_, outer.data());
    for (std::size_t a = 0; a < scores_.size(); ++a) {
      std::copy_n(scores_[a], rows_, outer.data() + slope_slot(a) * rows_);
      for (std::size_t b = 0; b <= a; ++b) {
        double* out = outer.data() + curvature_slot(a, b) * rows_;
        for (std::size_t i = 0; i < rows_; ++i) out[i] = -scores_[a][i] * scores_[b][i];
      }
    }
    for (std::size_t j = 0; j < logs_.size() && theta_.has_derivatives; ++j) add_by_row(j, outer);
    return outer;
  }

  // Their weighted total, for at most kMixedRows.
  Jet total(Doubles weights) const {
    const std::size_t count = scores_.size();
    Jet sum(1, count);
    sum.data()[0] = values_.total(weights).value();
    if (count == 0) return sum;
    static const std::vector<double> ones(kMixedRows, 1);
    const double* each = weights.empty() ? ones.data() : weights.data();
    std::vector<double> products(count * count);
    run(WeightedProducts{scores_, scores_, each, rows_, products.data(), count}, {});
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b <= a; ++b)
        sum.data()[curvature_slot(a, b)] = -products[b * count + a];
    }
    for (std::size_t j = 0; j < logs_.size(); ++j) add_total(j, ones, each, sum);
    return sum;
  }

 private:
  const double* slot_of(std::size_t j, std::size_t slot) const {
    return logs_[j].data() + slot * rows_;
  }

  // The log of a probability near 1 has its digits in what the components lack of 1.
  void refine_tails_near_one() {
    constexpr double kNearOne = -0.01;
    for (std::size_t i = 0; i < rows_; ++i) {
      if (!(values_.value(i) > kNearOne)) continue;
      double lacking = 0;
      for (std::size_t j = 0; j < logs_.size(); ++j)
        lacking += std::exp(theta_.log_weight(j).value(i)) * std::expm1(logs_[j].value(i));
      values_.data()[i] = std::log1p(lacking);
    }
  }

  // These two add the block of component j. Its last coordinate is the log of its weight, in which
  // a_j has a slope of 1.
  void add_by_row(std::size_t j, Jet& outer) const {
    const std::size_t first = theta_.first[j];
    const std::size_t last = theta_.own[j].size();
    const double* membership = scores_[first + last];
    for (std::size_t b = 0; b <= last; ++b) {
      const double* score = scores_[first + b];
      double* with_weight = outer.data() + curvature_slot(first + last, first + b) * rows_;
      for (std::size_t i = 0; i < rows_; ++i) with_weight[i] += score[i];
      for (std::size_t a = b; a < last; ++a) {
        const double* slope = slot_of(j, slope_slot(a));
        const double* curvature = slot_of(j, curvature_slot(a, b));
        double* out = outer.data() + curvature_slot(first + a, first + b) * rows_;
        for (std::size_t i = 0; i < rows_; ++i)
          out[i] += membership[i] * curvature[i] + score[i] * slope[i];
      }
    }
  }

  void add_total(std::size_t j, Doubles ones, const double* weights, Jet& sum) const {
    const std::size_t first = theta_.first[j];
    const std::size_t last = theta_.own[j].size();
    std::vector<const double*> slots = {ones.data()};
    for (std::size_t k = 1; k < slot_count(last); ++k) slots.push_back(slot_of(j, k));
    std::vector<double> products(slots.size() * (last + 1));
    run(WeightedProducts{slots, Columns(scores_).subspan(first, last + 1), weights, rows_,
                         products.data(), slots.size()},
        {});
    const double* by_membership = &products[last * slots.size()];
    for (std::size_t b = 0; b <= last; ++b) {
      const double* by_score = &products[b * slots.size()];
      sum.data()[slope_slot(first + b)] = by_score[0];
      sum.data()[curvature_slot(first + last, first + b)] += by_score[0];
      for (std::size_t a = b; a < last; ++a) {
        sum.data()[curvature_slot(first + a, first + b)] +=
            by_membership[curvature_slot(a, b)] + by_score[slope_slot(a)];
      }
    }
  }

  const ByComponent& theta_;
  std::size_t rows_;
  std::vector<Jet> logs_;
  Jet values_;
  std::vector<double, boost::noinit_adaptor<std::allocator<double>>> storage_;
  std::vector<const double*> scores_;  // a column for each of ByComponent::inner
};

class MixtureSum final : public Sum {
 public:
  MixtureSum(const Mixture& mixture, const Values& values) : mixture_(mixture), values_(values) {
    if (!mixture.info().support.discrete) return;
    pooled_ = tabulate(values, true);
    values_ = pooled_.view();
  }

  double at(Doubles theta) const override {
    const std::vector<Jet> constants(theta.begin(), theta.end());
    return at(Jets(constants)).value();
  }

  Jet at(Jets theta) const override {
    constexpr std::size_t kRowsWorthAThread = 50000;
    const ByComponent parameters(mixture_, theta);
    if (!parameters.is_valid) return -kInf;
    const auto of_block = [&](const Values& block, std::size_t) {
      Jet sum;
      for (std::size_t first = 0; first < block.count(); first += kMixedRows) {
        const Values part = block.stretch(first, std::min(kMixedRows, block.count() - first));
        sum.add(MixedBlock(mixture_, parameters, Part::kDensity, part).total(part.weights));
      }
      return sum;
    };
    return composed(add_blocks(values_, values_.count() >= kRowsWorthAThread, of_block),
                    parameters.inner);
  }

 private:
  const Mixture& mixture_;
  Values values_;
  Table pooled_;
};

}  // namespace

std::vector<double> memberships(Jets logs, Doubles weights) {
  const std::size_t rows = logs[0].rows();
  std::vector<Jet> log_weights;
  for (const double weight : weights) log_weights.emplace_back(std::log(weight));
  std::vector<double> totals(rows);
  std::vector<double> shares(logs.size() * rows);
  run(Memberships{views_of_jets(logs), views_of_jets(log_weights), rows, totals.data(),
                  shares.data()},
      {});
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (totals[i % rows] == -kInf) shares[i] = kNaN;
  }
  return shares;
}

Jet mixture_terms(const Mixture& mixture, Part part, Jets theta, const Values& rows) {
  const ByComponent parameters(mixture, theta);
  if (!parameters.is_valid || rows.count() == 0)
    return Jet(std::vector<double>(rows.count(), -kInf));
  const MixedBlock block(mixture, parameters, part, rows);
  return parameters.has_derivatives ? composed(block.by_row(), parameters.inner) : block.values();
}

std::unique_ptr<Sum> mixture_sum(const Mixture& mixture, const Values& values) {
  return std::make_unique<MixtureSum>(mixture, values);
}

}  // namespace yudo
