# Writes survey.csv and survey_answers.json. From this folder: Rscript make_survey_answers.R
suppressPackageStartupMessages(library(survey))
options(survey.lonely.psu = "adjust")
set.seed(11)

# Forty strata of one to five clusters, whose numbers repeat between strata.
clusters <- do.call(rbind, lapply(1:40, function(s) data.frame(stratum = s, cluster = seq_len(1 + s %% 5))))
clusters$effect <- rnorm(nrow(clusters), sd = 0.6)
d <- clusters[rep(seq_len(nrow(clusters)), sample(1:7, nrow(clusters), replace = TRUE)), ]
n <- nrow(d)
d$weight <- round(rlnorm(n, 4, 0.7), 2)
d$dose <- round(rnorm(n) + d$effect, 2)
d$kind <- sample(c("a", "b", "c"), n, replace = TRUE)
d$y <- rbinom(n, 1, plogis(-0.8 + 0.7 * d$dose + 0.6 * (d$kind == "c") + d$effect))
# Gaps that empty whole clusters, in the outcome and in a predictor.
d$y[runif(n) < 0.1 | (d$stratum %% 3 == 0 & d$cluster == 2)] <- NA
d$kind[runif(n) < 0.3 | (d$stratum %% 4 == 0 & d$cluster == 1)] <- NA
d$effect <- NULL
write.csv(d, "survey.csv", row.names = FALSE, na = "")

design <- svydesign(~cluster, strata = ~stratum, weights = ~weight, data = d, nest = TRUE)
known <- subset(design, !is.na(y))
share <- function(people) {
  found <- svymean(~y, people)
  list(estimate = coef(found), se = SE(found), limits = confint(svyciprop(~y, people, method = "xlogit")))
}
regression <- function(formula) {
  fit <- svyglm(formula, subset(known, !is.na(kind)), family = quasibinomial(), epsilon = 1e-14)
  list(estimate = coef(fit), se = SE(fit), low = confint(fit)[, 1])
}
plain <- glm(y ~ dose + kind, binomial(), d, epsilon = 1e-14)
answers <- list(
  prevalence = share(known),
  in_kind_c = share(subset(known, kind %in% "c")),
  adjusted = regression(y ~ dose + kind),
  crude = regression(y ~ kind),
  unweighted = list(estimate = coef(plain), se = SE(plain))
)
object <- function(items, write) paste0("{", toString(sprintf('"%s": %s', names(items), sapply(items, write))), "}")
numbers <- function(values) paste0("[", toString(sprintf("%.12g", values)), "]")
writeLines(object(answers, function(answer) object(answer, numbers)), "survey_answers.json")
