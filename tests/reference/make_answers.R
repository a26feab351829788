# Makes small seeded tables, and stores them with R's answers so that the tests need no R.
# Run from this folder: Rscript make_answers.R

packages <- c("pROC", "caret", "MASS", "FactoMineR", "glmnet", "rpart", "randomForest", "gbm", "e1071", "rms")
answers <- list(versions = c(list(R = as.character(getRversion())),
                             sapply(packages, function(p) as.character(packageVersion(p)), simplify = FALSE)))
store <- function(table, name) write.csv(table, paste0(name, ".csv"), row.names = FALSE, quote = FALSE, na = "")
tight <- glm.control(epsilon = 1e-13, maxit = 100)

# Correlated numbers, a skewed one, factors, a rare level, and weights.
mixed <- function(rows) {
  shared <- rnorm(rows)
  x <- sapply(1:6, function(i) round(0.5 * shared + rnorm(rows), 3))
  d <- data.frame(x)
  names(d) <- paste0("x", 1:6)
  d$x5 <- round(exp(d$x5), 3)
  d$f1 <- cut(shared + rnorm(rows), c(-Inf, -0.6, 0.6, Inf), c("a", "b", "c"))
  d$f2 <- factor(sample(c("a", "b", "c", "d"), rows, TRUE, c(0.4, 0.3, 0.2, 0.1)))
  d$f3 <- factor(sample(rep(c("a", "b"), c(rows - 5, 5))))
  signal <- d$x1 - 0.7 * d$x2 + 0.4 * d$x3 + 0.9 * (d$f1 == "c") - 0.9 * (d$f2 == "b") + 1.5 * (d$f3 == "b")
  d$y <- rbinom(rows, 1, plogis(signal - 0.7))
  d$w <- round(runif(rows, 0.3, 3), 1)
  d
}
set.seed(1)
d <- mixed(150)
store(d, "mixed")
numbers <- paste0("x", 1:6)
factors <- paste0("f", 1:3)
X <- as.matrix(d[numbers])
w <- d$w / mean(d$w)

answers$delong <- lapply(list(x1 = d$x1, tied = round(d$x1), reversed = d$x2, near_one = d$x1 + 2.8 * d$y), function(score) {
  roc <- pROC::roc(d$y, score, levels = 0:1, direction = "<")
  list(score = round(score, 3), interval = as.numeric(pROC::ci.auc(roc, method = "delong")))
})

# Each column is given by how often each value occurs, and how many are missing.
spreads <- list(list(100, 0), list(c(95, 5), 0), list(c(96, 4), 0), list(c(50, 50), 0), list(c(91, rep(1, 9)), 0),
                list(c(90, rep(1, 10)), 0), list(c(40, 1, 1, 1, 1), 56), list(c(40, 1, 1, 1, 1), 0),
                list(c(39, 2), 10), list(5, 95), list(integer(0), 20))
answers$near_zero <- lapply(spreads, function(s) {
  column <- c(rep(seq_along(s[[1]]), s[[1]]), rep(NA, s[[2]]))
  list(counts = I(s[[1]]), missing = s[[2]], flagged = caret::nearZeroVar(data.frame(column), saveMetrics = TRUE)$nzv)
})

gaps <- d[c(numbers, factors, "y")]
for (name in c(numbers, factors)) gaps[[name]][seq(match(name, names(gaps)), nrow(gaps), by = 11)] <- NA
answers$table_one <- c(
  lapply(gaps[numbers], function(x) list(p = t.test(x ~ gaps$y, var.equal = TRUE)$p.value,
                                         mean = as.numeric(tapply(x, gaps$y, mean, na.rm = TRUE)),
                                         sd = as.numeric(tapply(x, gaps$y, sd, na.rm = TRUE)))),
  lapply(gaps[factors], function(f) list(p = fisher.test(f, gaps$y)$p.value))
)

fisher <- function(...) {
  counts <- matrix(c(...), ncol = 2, byrow = TRUE)
  list(table = counts, p = fisher.test(counts, workspace = 2e7)$p.value)
}
simulated <- function(...) {
  counts <- matrix(c(...), ncol = 2, byrow = TRUE)
  list(table = counts, p = fisher.test(counts, simulate.p.value = TRUE, B = 1e6)$p.value,
       chi_squared = suppressWarnings(chisq.test(counts, correct = FALSE)$p.value))
}
answers$fisher <- list(
  listed = list(
    fisher(3, 1, 1, 3), fisher(10, 0, 0, 10), fisher(5, 5, 5, 5), fisher(120, 60, 1, 0), fisher(7800, 710, 5700, 470),
    fisher(300000, 250000, 301000, 249000), fisher(9000, 100, 4000, 900), fisher(4, 4, 4, 4, 1, 7),
    fisher(60, 20, 50, 35, 40, 30, 2, 5), fisher(700, 120, 650, 90, 400, 85), fisher(300, 90, 280, 110, 310, 75, 200, 70),
    fisher(40, 12, 35, 22, 38, 15, 30, 25, 39, 17), fisher(30, 10, 28, 18, 33, 12, 25, 20, 31, 14, 35, 17),
    fisher(9, 1, 5, 4, 7, 0, 3, 3, 8, 2, 1, 4, 6, 1, 2, 0)
  ),
  too_many = simulated(600, 300, 560, 330, 610, 280, 590, 320, 570, 270),
  too_many_and_sparse = simulated(40, 12, 35, 22, 38, 15, 30, 25, 39, 17, 30, 9, 28, 20, 33, 14, 25, 8, 3, 1)
)

forward <- function(table) {
  scope <- reformulate(c(numbers, factors))
  path <- suppressWarnings(MASS::stepAIC(glm(y ~ 1, binomial, table), scope, direction = "forward", trace = 0))
  list(order = I(sub("+ ", "", as.character(path$anova$Step[-1]), fixed = TRUE)), aic = AIC(path))
}
set.seed(2)
answers$forward <- lapply(c(150, 120, 100, 80, 80, 60), function(size) {
  rows <- sort(sample(150, size))
  c(list(rows = rows - 1), forward(droplevels(d[rows, ])))
})

first <- d[1:60, ]
first$f3 <- factor(ifelse(first$x6 > 0, "a", "b"))
components <- function(fit, contributions) list(
  eigenvalues = fit$eig[, 1], scores = unname(fit$ind$coord[, 1:3]), contributions = unname(contributions[, 1:3]) / 100)
pca <- FactoMineR::PCA(first[numbers], ncp = 20, graph = FALSE)
mca <- FactoMineR::MCA(first[factors], ncp = 20, graph = FALSE)
famd <- FactoMineR::FAMD(first[c(numbers, factors)], ncp = 20, graph = FALSE)
answers$components <- list(
  PCA = components(pca, pca$var$contrib),
  MCA = components(mca, rowsum(mca$var$contrib, rep(1:3, sapply(first[factors], nlevels)))),
  FAMD = components(famd, famd$var$contrib)
)

weightings <- list(plain = rep(1, nrow(d)), weighted = w)
answers$calibration <- lapply(weightings, function(weights) {
  log_odds <- 1.2 * d$x1 - d$x2 + 0.3
  fit <- function(formula) glm(formula, quasibinomial, weights = weights, control = tight)
  y <- d$y
  knots <- quantile(log_odds, c(0.1, 0.5, 0.9))
  spline <- function(x) cbind(1, rms::rcs(x, knots))
  curve <- glm.fit(spline(log_odds), y, weights, family = quasibinomial(), control = tight)
  at <- seq(0.05, 0.95, 0.1)
  list(slope = coef(fit(y ~ log_odds))[[2]], intercept = coef(fit(y ~ offset(log_odds)))[[1]],
       at = at, curve = as.numeric(plogis(spline(qlogis(at)) %*% coef(curve))))
})
answers$spline <- list(
  terms = unname(unclass(rms::rcs(d$x5, quantile(d$x5, c(0.05, 0.35, 0.65, 0.95))))[1:20, ]))

answers$linear <- lapply(weightings, function(weights) {
  net <- function(alpha, lambda, rows = seq_len(nrow(X)), ...) as.numeric(coef(suppressWarnings(glmnet::glmnet(
    X[rows, ], d$y[rows], "binomial", weights[rows], alpha = alpha, lambda = lambda, thresh = 1e-20, ...))))
  list(
    logistic = unname(glm.fit(cbind(1, X), d$y, weights, family = quasibinomial(), control = tight)$coefficients),
    ridge = lapply(c(1, 30), function(penalty) list(penalty = penalty, coefficients = net(0, penalty / nrow(X)))),
    lasso = lapply(c(0.005, 0.03, 0.1), function(penalty) list(penalty = penalty, coefficients = net(1, penalty))),
    # glmnet rescales the factors to sum to the number of columns.
    lasso_forcing_x6 = net(1, 0.05 * 5 / 6, penalty.factor = c(1, 1, 1, 1, 1, 0))
  )
})

# For trees: at most 64 distinct values in a column, a step, an interaction and two columns of noise.
set.seed(3)
t <- data.frame(sapply(1:6, function(i) sample(0:49, 500, TRUE)))
names(t) <- numbers
t$y <- rbinom(500, 1, plogis(with(t, 0.09 * (x1 - 25) + 1.6 * (x2 > 30) + 1.5 * (x3 > 20 & x4 > 20) - 1.6)))
t$w <- round(runif(500, 0.3, 3), 1)
store(t, "trees")
train <- t[1:300, ]
test <- t[301:500, ]
formula <- reformulate(numbers, "y")

answers$tree <- lapply(c(0, 0.01, 0.02, 0.08, 0.6), function(cp) {
  fit <- rpart::rpart(formula, train, method = "class", cp = cp, xval = 0)
  leaf <- as.integer(factor(fit$where))
  list(complexity = cp, leaf = leaf - 1, risks = I(as.numeric(tapply(predict(fit)[, 2], leaf, mean))))
})

answers$boosting <- lapply(list(c(1, 0), c(3, 0), c(2, 1)), function(setting) {
  weights <- if (setting[2]) train$w / mean(train$w) else rep(1, 300)
  # gbm's smallest leaf counts rows and ours counts weight, so the weighted fit has no minimum.
  smallest <- if (setting[2]) 1 else 10
  fit <- gbm::gbm.fit(train[numbers], train$y, w = weights, distribution = "bernoulli", n.trees = 40, shrinkage = 0.1,
                      interaction.depth = setting[1], bag.fraction = 1, n.minobsinnode = smallest, verbose = FALSE)
  list(splits = setting[1], weighted = setting[2] == 1, risks = predict(fit, train[1:60, ], 40, type = "response"),
       influence = unname(gbm::relative.influence(fit, 40)))
})

set.seed(4)
forest <- randomForest::randomForest(train[numbers], factor(train$y), ntree = 5000, importance = TRUE)
risks <- unname(predict(forest, test, type = "prob")[, 2])
answers$forest <- list(
  risks = risks, auc = as.numeric(pROC::auc(test$y, risks, levels = 0:1, direction = "<")),
  importance = unname(randomForest::importance(forest, type = 1, scale = FALSE)[, 1]),
  leaves = mean(randomForest::treesize(forest)), share_out_of_bag = mean(forest$oob.times) / 5000)

scaled <- scale(X) * sqrt(nrow(X) / (nrow(X) - 1))
machine <- e1071::svm(scaled, factor(d$y), kernel = "linear", cost = 1, scale = FALSE, tolerance = 1e-8)
plane <- c(-machine$rho, t(machine$coefs) %*% machine$SV)
answers$svm <- list(hyperplane = plane * if (d$y[1] == 1) 1 else -1)  # the first row's class is the positive one

writeLines(jsonlite::toJSON(answers, auto_unbox = TRUE, digits = I(12)), "answers.json")
