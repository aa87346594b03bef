// Selects features from a table, and saves an SVM on them that `swarmsift predict` can apply.
//
//   select_features data/wine.csv wine.json

#include <iostream>
#include <swarmsift/launch.hpp>
#include <swarmsift/model.hpp>
#include <swarmsift/read.hpp>
#include <swarmsift/select.hpp>

using namespace swarmsift;

int main(int argc, char** argv) {
  // `launch` brings in the other ranks under mpirun, and turns an exception into a message.
  return launch(builtin_problems(), [&](Cluster* cluster) {
    if (argc != 3) throw InputError("give a table to read and a model file to write.");
    const Table table = read_table(argv[1]);
    const Runtime runtime({.cluster = cluster, .seed = 1});
    const Selection selection = select_features(table, {.max_features = 4}, runtime);

    if (const auto& held_out = selection.assessment.held_out) {
      std::cout << "Held-out accuracy: " << held_out->score.value << '\n';
    }
    for (const std::string& feature : selection.features) std::cout << "  " << feature << '\n';

    EstimatorModel model =
        train_model(table, selection.features, selection.estimator, selection.svm);
    model.calibration = selection.assessment.calibration;
    save_model(model, argv[2]);
    return 0;
  });
}
