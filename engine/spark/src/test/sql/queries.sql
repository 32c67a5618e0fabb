FROM (SELECT unnest([1, 2, 3, 4, 5, 6, 7]) AS i, unnest(['b', 'a', NULL, 'b', 'a', 'b', NULL]) AS k, unnest([10, NULL, 30, 10, 5, 7, 2]) AS v, unnest([1.25, 2.5, NULL, 0.01, 3, 4, 5]::DECIMAL(6,2)[]) AS d)
SELECT k, count(*), count(v), count(DISTINCT v), sum(v), avg(v), min(v), max(d), sum(d), round(avg(d), 9), median(v), bool_or(v > 9), count_if(v > 9), sum(v) FILTER (i > 2), round(stddev(v), 6) FROM t GROUP BY k ORDER BY k
SELECT k, first(v), last(v), any_value(v), arg_min(i, v), arg_max(i, d), list(v), list(v ORDER BY d DESC), string_agg(v, '+' ORDER BY i DESC), list_sort(list(DISTINCT v)) FROM t GROUP BY k HAVING count(*) > 1 ORDER BY k DESC
SELECT count(*), sum(v), list(v), string_agg(k), first(k), count_if(v > 1) FROM t WHERE i > 9
SELECT i, row_number() OVER (), rank() OVER (ORDER BY v), dense_rank() OVER (ORDER BY v DESC), lag(v) OVER (PARTITION BY k ORDER BY i), lead(v, 2, -1) OVER (ORDER BY i), ntile(3) OVER (ORDER BY i), first_value(v) OVER (PARTITION BY k ORDER BY i DESC) FROM t ORDER BY i
SELECT i, sum(v) OVER (ORDER BY k), avg(d) OVER (PARTITION BY k), count(DISTINCT v) OVER (), max(v) OVER (ORDER BY i ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), last_value(v IGNORE NULLS) OVER (ORDER BY i ROWS UNBOUNDED PRECEDING) FROM t ORDER BY i
SELECT i FROM t QUALIFY row_number() OVER (PARTITION BY k ORDER BY v DESC, i) = 1 ORDER BY v NULLS FIRST, i LIMIT 2 OFFSET 1
SELECT DISTINCT ON (k) k, i FROM t ORDER BY k, d DESC
SELECT a.i, b.i FROM t a FULL JOIN t b ON a.v = b.i AND a.k <> 'x' ORDER BY ALL
SELECT a.i, b.i FROM t a LEFT JOIN t b ON a.v < b.i OR a.i = b.v ORDER BY ALL
SELECT i, v IN (SELECT v FROM t WHERE i > 3), i NOT IN (SELECT v FROM t), v IN (SELECT v FROM t WHERE false), (SELECT max(v) FROM t), (SELECT k FROM t WHERE i = 2) FROM t ORDER BY i
SELECT i, EXISTS (SELECT 1 FROM t b WHERE b.v = a.i), (SELECT count(*) FROM t b WHERE b.k = a.k), v IN (SELECT v FROM t b WHERE b.k = a.k AND b.i > 3) FROM t a ORDER BY i
SELECT i FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.i > a.i) ORDER BY i
SELECT * FROM (SELECT v FROM t EXCEPT SELECT i FROM t) UNION (SELECT v FROM t INTERSECT SELECT i FROM t) ORDER BY 1
SELECT i, unnest([v, 1]), unnest(range(i % 4)) FROM t UNION ALL VALUES (0, 1, 2), (3, 4, 5)
SELECT i, n FROM t, range(2) r(n) ORDER BY ALL
