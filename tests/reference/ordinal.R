# Writes ordinal.json beside this script: a seeded table, MASS::polr's fit to it, and a Wilson interval.
set.seed(1)
x <- matrix(round(rnorm(450), 2), 150)
y <- findInterval(x %*% c(1, -0.5, 0) + rlogis(150), c(-0.5, 0.4, 1.5))
w <- sample(1:3, 150, replace = TRUE)
fit <- MASS::polr(factor(y) ~ x, weights = w, control = list(reltol = 1e-14))
answers <- list(
  x = x, y = y, w = w, slopes = unname(coef(fit)), thresholds = unname(fit$zeta),
  wilson_30_of_40 = as.vector(prop.test(30, 40, correct = FALSE)$conf.int), MASS = format(packageVersion("MASS"))
)
folder <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
jsonlite::write_json(answers, file.path(folder, "ordinal.json"), digits = 10, auto_unbox = TRUE)
