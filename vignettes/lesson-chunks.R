# The code of the first lesson, which its English and Japanese vignettes both run.

## ---- one-value
library(yudo)
dbinom(5, size = 10, prob = 0.5)

## ---- binomial-table
probabilities <- outer(0:10, c(0.1, 0.3, 0.5, 0.7, 0.9), dbinom, size = 10)
dimnames(probabilities) <- list(k = 0:10, p = c(0.1, 0.3, 0.5, 0.7, 0.9))
round(addmargins(probabilities, margin = 1), 3)

## ---- binomial-contrast
plot_contrast("binomial", x = 5, size = 10, prob = 0.5)

## ---- sum-over-k
coin <- distribution("binomial", prob = 0.5, size = 10)
over_k <- integrate_density(coin)
over_k

## ---- integral-over-p
five <- likelihood(5, "binomial", size = 10)
over_p <- integrate_likelihood(five)
over_p

## ---- running-totals
before <- par(mfrow = c(1, 2))
plot(over_k)
plot(over_p)
par(before)

## ---- trapezoid
trapezoid <- integrate_likelihood(five, method = "trapezoid", points = 101)
print(c(trapezoid$value, 1 / 11), digits = 15)

## ---- heights
ten_heights

## ---- density-table
d <- distribution("normal", mean = 170, var = 25)
data.frame(height = ten_heights, density = round(density(d, ten_heights), 6))

## ---- density-plot
plot(d, xlab = "x (cm)")
points(ten_heights, density(d, ten_heights), type = "h")
points(ten_heights, density(d, ten_heights), pch = 19)

## ---- joint-density
prod(density(d, ten_heights))
joint_density(d, ten_heights)

## ---- integral-over-heights
integrate_density(d, n = 10)

## ---- likelihood
L <- likelihood(ten_heights, "normal")
L(mean = 170, var = 25)
L(mean = c(165, 173, 180), var = 25)

## ---- surface
means <- seq(165, 185, length.out = 50)
variances <- 1:60
plot(L, mean = means, var = variances, type = "surface", mark = FALSE)

## ---- log-likelihood
sum(log(density(d, ten_heights)))
-10 / 2 * log(2 * pi) - 10 / 2 * log(25) - sum((ten_heights - 170)^2) / (2 * 25)
L(mean = 170, var = 25, log = TRUE)

## ---- score
score(L, mean = 170, var = 25)

## ---- estimates
mean(ten_heights)
mean((ten_heights - mean(ten_heights))^2)
fit <- mle_normal(ten_heights)
fit

## ---- marked-surface
plot(L, mean = means, var = variances, type = "surface")

## ---- log-surface
plot(L, mean = means, var = variances, type = "surface", log = TRUE)

## ---- integral-over-mean
known_variance <- likelihood(ten_heights, "normal", fixed = list(var = 25))
integrate_likelihood(known_variance)

## ---- heights-contrast
plot_contrast(known_variance, mean = 170)

## ---- integral-over-both
over_var <- integrate_likelihood(L, over = c("mean", "var"))
over_var

## ---- integral-over-box
integrate_likelihood(L,
  over = c("mean", "var"), lower = c(mean = 165, var = 1), upper = c(mean = 185, var = 60)
)

## ---- more-than-one
integrate_likelihood(likelihood(0.5, "exponential"), over = "rate")$value

## ---- exactly-one
integrate_likelihood(likelihood(178, "normal", fixed = list(var = 25)))$value
integrate_likelihood(likelihood(3, "poisson"))$value

## ---- second-observation
integrate_likelihood(likelihood(c(178, 172), "normal", fixed = list(var = 25)))$value
integrate_likelihood(likelihood(c(3, 4), "poisson"))$value

## ---- infinite
three <- likelihood(ten_heights[1:3], "normal")
integrate_likelihood(three, over = c("mean", "var"))
coef(mle_fit(three), c("mean", "var"))

## ---- same-values
c(L(mean = 170, var = 25), L(mean = 170, sd = 5))

## ---- different-totals
over_sd <- integrate_likelihood(L, over = c("mean", "sd"))
c(var = over_var$value, sd = over_sd$value)
