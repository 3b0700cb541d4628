\\ Derives the research curves of core/parameters/curves/named_curves.cpp. Run: gp -q scripts/derive-opf-curves.gp
\\
\\ Takes the least a24 = (A + 2) / 4 for which -(A + 2) v^2 = u^3 + A u^2 + u has four times a prime many
\\ points, and its twin -x^2 + y^2 = 1 + d x^2 y^2 has a complete addition law. The generator is four times
\\ the point with the least u above 1, with the sign that makes the twin's x even.
default(parisizemax, "1G");

derive(p) = {
  for (a24 = 2, oo,
    my(A = 4 * a24 - 2, B = Mod(-(A + 2), p), d = (A - 2) / B);
    if (issquare(d), next);
    my(E = ellinit([0, A * B, 0, B^2, 0]), points = ellsea(E, 2));  \\ at (B u, B^2 v)
    if (points % 4 || !isprime(points / 4), next);

    my(u = 2);
    while (!#ellordinate(E, B * u), u++);
    my(G = ellmul(E, [B * u, ellordinate(E, B * u)[1]], 4), x = lift(G[1] * B / G[2]));
    printf("p %#x\na24 %d\norder %#x\nx %#x\ny %#x\n\n",
           p, a24, points / 4, if (x % 2, p - x, x), lift((G[1] - B) / (G[1] + B)));
    return);
}

derive(65356 * 2^144 + 1);
derive(65520 * 2^208 + 1);
quit
