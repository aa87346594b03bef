#!/bin/bash
# Times every schedule with one rank 2 and 10 times slower, with and without re-issue:
#
#   sbatch mpi_jobs/straggler.sbatch data/satellite.csv [options of study straggler]
#
# The tables go to the log, and the rows to straggler-JOBID.csv and straggler-JOBID-no-reissue.csv.
#
#SBATCH --job-name=straggler
#SBATCH --ntasks=32
#SBATCH --exclusive
#SBATCH --time=04:00:00
#SBATCH --output=%x-%j.log
set -eu
study=(mpirun "${SWARMSIFT:-build/swarmsift}" study straggler --seed 1 "$@")
"${study[@]}" --csv "straggler-$SLURM_JOB_ID.csv"
"${study[@]}" --csv "straggler-$SLURM_JOB_ID-no-reissue.csv" --no-reissue
