# Answers from pmsampsize and stabm, which Debian does not package (conda-forge does).
# Run from this folder: Rscript make_planning_answers.R

answers <- list(versions = c(list(R = as.character(getRversion())), sapply(
  c("pmsampsize", "stabm"), function(p) as.character(packageVersion(p)), simplify = FALSE)))

plans <- list(c(24, 0.174, 0.89), c(45, 0.33, 0.8), c(50, 0.08, 0.75), c(3, 0.5, 0.7), c(10, 0.4, 0.95))
answers$sample_size <- lapply(plans, function(plan) {
  capture.output(size <- pmsampsize::pmsampsize("b", parameters = plan[1], prevalence = plan[2], cstatistic = plan[3]))
  list(parameters = plan[1], prevalence = plan[2], auc = plan[3], r_squared = size$rsquared,
       criteria = unname(size$results_table[1:3, 1]), minimum = size$sample_size)
})

set.seed(1)
answers$stability <- lapply(list(rep(0.3, 8), c(0.95, 0.9, 0.5, rep(0.1, 5)), c(1, 1, 1, rep(0, 5))), function(chance) {
  selected <- t(replicate(12, rbinom(8, 1, chance)))
  chosen <- lapply(1:12, function(run) which(selected[run, ] == 1))
  list(selected = selected, index = stabm::stabilityNogueira(chosen, p = 8))
})

writeLines(jsonlite::toJSON(answers, auto_unbox = TRUE, digits = I(12)), "planning_answers.json")
