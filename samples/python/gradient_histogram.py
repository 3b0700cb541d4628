"""Sums encrypted gradients by bucket, as two parties do who train a boosted tree together.

One has the labels, and so the column `gradient` of a Parquet file. The other has a feature, cut into the
column `bucket`. The first learns a sum for each bucket, and the second sees only ciphertexts.

python gradient_histogram.py PRIVATE_KEY PUBLIC_KEY INPUT
"""

import sys

import polars

import gpucrypt

private, public = map(gpucrypt.load_key, sys.argv[1:3])
table = polars.read_parquet(sys.argv[3])

# The party with the labels encrypts its gradients, rounded to multiples of 2^-32.
gradients = gpucrypt.paillier_encrypt(table["gradient"], key=private, fraction_bits=32)

# The other adds them up. Each sum gets fresh randomness, which hides which ciphertexts went into a sum.
sums = gpucrypt.paillier_sum(gradients, groups=table["bucket"], key=public)

for bucket, total in enumerate(gpucrypt.paillier_decrypt(sums, key=private, fraction_bits=32)):
    print(bucket, total)
