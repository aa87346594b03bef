// Cross-validates Weka's JRip or PART with their defaults, on given folds. bench/rules.py runs it.
//
//   java -cp weka.jar bench/WekaRules.java JRip|PART TABLE.arff SPLITS.csv
//
// It prints the accuracy, the mean number of conditions, and the mean seconds of one fit. That is
// the processor time of the learning thread alone, once the JIT has had a second of fits to warm up.

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.core.Instances;

public class WekaRules {
  static Classifier fit(String learner, Instances rows) throws Exception {
    Classifier model = Classifier.forName("weka.classifiers.rules." + learner, null);
    model.buildClassifier(rows);
    return model;
  }

  static double seconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() * 1e-9;
  }

  // Both learners print each condition with one of these signs between spaces.
  static int conditions(Classifier model) {
    return model.toString().split(" (=|<=|>=|>) ", -1).length - 1;
  }

  public static void main(String[] arguments) throws Exception {
    String learner = arguments[0];
    Instances table = new Instances(Files.newBufferedReader(Path.of(arguments[1])));
    table.setClassIndex(table.numAttributes() - 1);
    List<String[]> splits =
        Files.lines(Path.of(arguments[2])).skip(1).map(line -> line.split(",")).toList();
    for (double start = seconds(); seconds() < start + 1; ) fit(learner, table);

    double right = 0, tested = 0, conditions = 0, time = 0, fits = 0;
    for (int run = 1; run < splits.get(0).length; run++) {
      for (int fold = 1; ; fold++) {
        Instances training = new Instances(table, 0);
        Instances test = new Instances(table, 0);
        for (int row = 0; row < splits.size(); row++) {
          boolean isTested = Integer.parseInt(splits.get(row)[run]) == fold;
          (isTested ? test : training).add(table.instance(row));
        }
        if (test.numInstances() == 0) break;
        training.randomize(new Random(run)); // As Weka's own cross-validation does.
        double start = seconds();
        Classifier model = fit(learner, training);
        time += seconds() - start;
        fits++;
        conditions += conditions(model);
        for (int row = 0; row < test.numInstances(); row++, tested++) {
          if (model.classifyInstance(test.instance(row)) == test.instance(row).classValue()) right++;
        }
      }
    }
    System.out.println(right / tested + " " + conditions / fits + " " + time / fits);
  }
}
