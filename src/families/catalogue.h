// Every built-in formula, in the order in which users see them.
#ifndef YUDO_FAMILIES_CATALOGUE_H
#define YUDO_FAMILIES_CATALOGUE_H

#include <boost/mp11/list.hpp>

#include "families/formula_kernel.h"
#include "families/formulas/bernoulli.h"
#include "families/formulas/beta.h"
#include "families/formulas/beta_binomial.h"
#include "families/formulas/binomial.h"
#include "families/formulas/birnbaum_saunders.h"
#include "families/formulas/burr.h"
#include "families/formulas/cauchy.h"
#include "families/formulas/chi_squared.h"
#include "families/formulas/exgaussian.h"
#include "families/formulas/exponential.h"
#include "families/formulas/frechet.h"
#include "families/formulas/gamma.h"
#include "families/formulas/generalized_gamma.h"
#include "families/formulas/generalized_logistic.h"
#include "families/formulas/geometric.h"
#include "families/formulas/gev.h"
#include "families/formulas/gompertz.h"
#include "families/formulas/gpd.h"
#include "families/formulas/gumbel.h"
#include "families/formulas/gumbel_min.h"
#include "families/formulas/half_normal.h"
#include "families/formulas/inverse_burr.h"
#include "families/formulas/inverse_gamma.h"
#include "families/formulas/inverse_gaussian.h"
#include "families/formulas/johnson_sl.h"
#include "families/formulas/johnson_su.h"
#include "families/formulas/laplace.h"
#include "families/formulas/log_pearson3.h"
#include "families/formulas/logarithmic.h"
#include "families/formulas/logistic.h"
#include "families/formulas/loglogistic.h"
#include "families/formulas/lognormal.h"
#include "families/formulas/lomax.h"
#include "families/formulas/negative_binomial.h"
#include "families/formulas/normal.h"
#include "families/formulas/one_sided.h"
#include "families/formulas/pareto.h"
#include "families/formulas/pearson3.h"
#include "families/formulas/point_mass.h"
#include "families/formulas/poisson.h"
#include "families/formulas/power_function.h"
#include "families/formulas/rayleigh.h"
#include "families/formulas/skew_normal.h"
#include "families/formulas/student.h"
#include "families/formulas/uniform.h"
#include "families/formulas/von_mises.h"
#include "families/formulas/weibull.h"
#include "families/formulas/zero_inflated_negative_binomial.h"
#include "families/formulas/zero_inflated_poisson.h"
#include "families/formulas/zeta.h"

namespace yudo {

template <template <class> class... F>
using KernelsOf = boost::mp11::mp_list<FormulaKernel<F>...>;

using Catalogue =
    KernelsOf<Normal, Logistic, Cauchy, Student, Laplace, Gumbel, Uniform, Pareto, Gev, Gpd,
              Exponential, Gamma, Weibull, Lognormal, Loglogistic, InverseGaussian, InverseGamma,
              Rayleigh, Lomax, Beta, Poisson, Geometric, NegativeBinomial, ZeroInflatedPoisson,
              ZeroInflatedNegativeBinomial, Binomial, BetaBinomial, GumbelMin, Pearson3,
              LogPearson3, GeneralizedLogistic, GeneralizedGamma, SkewNormal, JohnsonSu, Exgaussian,
              Gompertz, Burr, InverseBurr, Frechet, BirnbaumSaunders, HalfNormal, ChiSquared,
              VonMises, Bernoulli, Zeta, Logarithmic,
              // Those that are only limits of the others come last.
              BinomialLogOdds, PointMass, PowerFunction, ShiftedHalfNormal, ReflectedHalfNormal,
              ShiftedExponential, JohnsonSl>;

}  // namespace yudo

#endif
