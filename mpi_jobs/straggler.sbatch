#!/bin/bash
# Times every schedule with one rank 2 and 10 times slower, with and without re-issue:
#
#   sbatch mpi_jobs/straggler.sbatch data/satellite.csv [options of study straggler]
#
# The tables go to the log. The rows and the results go to straggler-JOBID.csv and .json, and to
# straggler-JOBID-no-reissue.csv and .json.
#
#SBATCH --job-name=straggler
#SBATCH --ntasks=32
#SBATCH --exclusive
#SBATCH --time=04:00:00
#SBATCH --output=%x-%j.log
set -eu
study=(mpirun "${SWARMSIFT:-build/swarmsift}" study straggler --seed 1 "$@")
name=straggler-$SLURM_JOB_ID
"${study[@]}" --csv "$name.csv" --result "$name.json"
"${study[@]}" --csv "$name-no-reissue.csv" --result "$name-no-reissue.json" --no-reissue
