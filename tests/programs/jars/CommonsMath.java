//! jar: commons-math3.jar from libcommons-math3-java

import java.util.*;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.exception.MathIllegalArgumentException;
import org.apache.commons.math3.fitting.*;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.transform.*;
import org.apache.commons.math3.util.FastMath;

/** commons-math3 gives the same bits, and finds its translated messages in its jar. */
public class CommonsMath {
    public static void main(String[] args) {
        double[] sample = new GammaDistribution(new Well19937c(7), 2, 3).sample(64);
        System.out.println(new DescriptiveStatistics(sample));
        System.out.println(new FastFourierTransformer(DftNormalization.STANDARD).transform(sample, TransformType.FORWARD)[5]);

        RealMatrix matrix = MatrixUtils.createRealMatrix(new double[][] {{4, 1, 2}, {1, 3, 0}, {2, 0, 5}});
        System.out.println(MatrixUtils.inverse(matrix) + " " + Arrays.toString(new EigenDecomposition(matrix).getRealEigenvalues()));

        WeightedObservedPoints points = new WeightedObservedPoints();
        for (int x = 0; x < 12; x++) points.add(x, x * x + sample[x]);
        System.out.println(Arrays.toString(PolynomialCurveFitter.create(2).fit(points.toList())));
        System.out.println(new BrentSolver(1e-14).solve(99, x -> FastMath.cos(x) - x, 0, 1) + " " + new BigFraction(0.1).pow(2));
        try {
            matrix.getEntry(12, 0);
        } catch (MathIllegalArgumentException expected) {
            System.out.println(expected.getMessage());
            System.out.println(expected.getContext().getMessage(Locale.FRENCH));
        }
    }
}
