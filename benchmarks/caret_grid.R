# caret's side of caret_grid.py: tunes each model in FOLDER/plan.json on the given folds.
suppressMessages({ library(caret); library(jsonlite); library(doParallel) })
suppressMessages({ library(randomForest); library(gbm); library(e1071); library(rpart); library(RANN); library(pROC) })

folder <- commandArgs(trailingOnly = TRUE)[1]
plan <- fromJSON(file.path(folder, "plan.json"), simplifyDataFrame = FALSE)
table <- read.csv(file.path(folder, "train.csv"))
y <- factor(ifelse(table$y == 1, "yes", "no"), levels = c("yes", "no"))
if (plan$jobs > 1) registerDoParallel(cores = plan$jobs)

index <- list()
for (r in seq_len(nrow(plan$folds))) for (fold in unique(plan$folds[r, ])) {
  index[[sprintf("Fold%d.Rep%d", fold, r)]] <- which(plan$folds[r, ] != fold)
}
control <- trainControl(
  method = "cv", index = index, classProbs = TRUE, summaryFunction = twoClassSummary, returnData = FALSE,
  preProcOptions = list(k = plan$neighbours, thresh = plan$pca_variance)
)

tune <- function(model) {
  x <- table[model$columns]
  steps <- c("knnImpute", if (model$pca) "pca")
  extra <- switch(model$method, rf = list(ntree = plan$trees), gbm = list(verbose = FALSE), list())
  grid <- if (length(model$grid)) expand.grid(model$grid)
  fit <- suppressWarnings(do.call(train, c(
    list(x = x, y = y, method = model$method, preProcess = steps, tuneGrid = grid, metric = "ROC", trControl = control),
    extra
  )))
  max(fit$results$ROC, na.rm = TRUE)
}

set.seed(0)
seconds <- system.time(aucs <- sapply(plan$models, tune))[["elapsed"]]
write_json(list(seconds = seconds, aucs = aucs), file.path(folder, "caret.json"), auto_unbox = TRUE, digits = NA)
