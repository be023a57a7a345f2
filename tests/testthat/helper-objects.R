# The objects in fixtures/. Each file was written once, by the release that began its format, and
# must never be written again.

# format-1.rds
one_of_each_object <- function() {
  fit <- mle_weibull(rivers, truncation = c(100, Inf))
  L <- likelihood(ten_heights, "normal")
  halfnormal <- custom_family(
    "halfnormal",
    function(x, sd) 2 * stats::dnorm(x, 0, sd),
    start = list(sd = 1),
    lower = c(sd = 0),
    support = c(0, Inf)
  )
  list(
    distribution = distribution("gamma", shape = 2, rate = 1 / 3),
    likelihood = L,
    fit = fit,
    boundary = mle_negative_binomial(c(2, 3, 3, 4)),
    mvnormal = mle_mvnormal(cars),
    family = halfnormal,
    custom_fit = mle_fit(rivers, halfnormal),
    custom_likelihood = custom_likelihood(function(a) -(a - 1)^2, start = list(a = 0)),
    integral = integrate_likelihood(L, over = c("mean", "var")),
    normalized = normalize_likelihood(likelihood(5, "binomial", size = 10)),
    boot = withr::with_seed(1, mle_boot(fit, times = 50))
  )
}

# format-2.rds has those of format 1 and these.
further_objects <- function() {
  lives <- data.frame(left = pmin(rivers, 900), right = ifelse(rivers < 900, rivers, Inf))
  read_rivers <- local(function(k) rep(datasets::rivers, 40) + k * (1:5640) / 5640, baseenv())
  list(
    regression = mle_gamma(uptake ~ log(conc) + Type, shape ~ Type, data = CO2),
    separated = mle_bernoulli(am ~ factor(gear), data = mtcars),
    mixture = mle_fit(faithful$waiting, mixture_family("normal")),
    hurdle = mle_fit(c(discoveries), hurdle_family("poisson")),
    cure = mle_fit(lives, cure_family("lognormal")),
    shifted = mle_weibull3(precip),
    peaks = mle_gpd(rivers, threshold = 500, resolution = 1),
    by_mean = mle_gamma(rivers, fixed = list(mean = 600)),
    ranking = mle_compare(rivers, c("gamma", "lognormal", "frechet")),
    groups = mle_by(iris$Sepal.Width, iris$Species, "gamma"),
    chunked = mle_weibull(data_chunks(1:2, read_rivers))
  )
}
