- name: renames happen at once, and a missing old name is fine where the new one is there
  csv: "a,b,tier\n1,2,x\n"
  contract: "transformations: [{rename: {mappings: {a: b, b: a, plan: tier}}}]"
  good: "b|a|tier\n1|2|x"

- name: select orders the columns, and drop removes them
  csv: "a,b,c\n1,2,3\n"
  contract: "transformations: [{select: [C, a, b]}, {drop: {columns: [b]}}]"
  good: "c|a\n3|1"

- name: a cast that fails keeps the text, though the column is dropped later
  csv: "id,n\n1,7\n2,7.5\n3,\n"
  contract: "transformations: [{cast: {columns: {n: int}}}, {drop: [n]}]"
  good: "id\n1\n3"
  quarantined: "id|failed|_lakelogic_raw\n2|n_type|{\"n\":\"7.5\"}"

- name: trim takes tabs too, from the chosen side
  csv: "a,b,c\n\"\t x \",\" Y \",\" z \"\n"
  contract: |
    transformations:
      - trim: {fields: [a]}
      - trim: {fields: [b], side: left}
      - lower: [b]
      - upper: {fields: [a, c]}
  good: "a|b|c\nX|y | Z "

- name: split and explode keep a row without elements
  csv: "id,tags\n1,a;b\n2,\n"
  contract: |
    transformations:
      - split: {field: tags, delimiter: ";"}
      - explode: {field: tags}
  good: "id|tags\n1|a\n1|b\n2|-"
  counts: {added: 1, total: 3}

- name: explode reads JSON arrays, and keeps numbers as they were written
  csv: "id,v\n1,\"[1.10, \"\"x 2.50\"\", null]\"\n2,[]\n3,plain\n4,\"[{\"\"k\"\":1.50}]\"\n"
  contract: "transformations: [{explode: {field: v, output: e}}, {drop: [v]}]"
  good: "id|e\n1|1.10\n1|x 2.50\n1|-\n2|-\n3|plain\n4|{\"k\":1.50}"

- name: a row that failed before an explode is quarantined whole and typed
  csv: "id,n,tags\n1,x,a;b\n2,5,c;d\n"
  contract: |
    model: {fields: [{name: id, type: int}]}
    transformations:
      - cast: {columns: {n: int}}
      - split: {field: tags, delimiter: ";"}
      - explode: tags
  good: "id|n|tags\n2|5|c\n2|5|d"
  quarantined: "id|tags|failed\n1|[a, b]|n_type"

- name: coalesce takes the first value, then the default
  csv: "id,home,work\n1,h,w\n2,,w\n3,,\n"
  contract: "transformations: [{coalesce: {field: phone, sources: [home, work], default: none}}, {select: [phone]}]"
  good: "phone\nh\nw\nnone"

- name: map_values leaves other values alone unless there is a default
  csv: "s\nA\nNO\nz\n"
  contract: |
    transformations:
      - map_values: {field: s, mapping: {A: active}, default: other, output: t}
      - map_values: {field: s, mapping: {NO: Norway, A: null}}
  good: "s|t\n-|active\nNorway|other\nz|other"

- name: json_extract keeps digits, casts strictly and quarantines what is no JSON
  csv: "id,j\n1,\"{\"\"p\"\": 1.10, \"\"q\"\": 3}\"\n2,\"{\"\"q\"\": 2.5}\"\n3,{oops\n4,\n"
  contract: |
    transformations:
      - json_extract: {field: p, source: j, path: $.p}
      - json_extract: {field: q, source: j, path: q, cast: int}
      - drop: [j]
  good: "id|p|q\n1|1.10|3\n4|-|-"
  quarantined: "id|failed|_lakelogic_raw\n2|q_type|{\"q\":\"2.5\"}\n3|j_json|{\"j\":\"{oops\"}"

- name: a filter removes what is false or empty, and quarantines what it cannot judge
  csv: "id,n,kind\n1,5,a\n2,-1,a\n3,,a\n4,many,a\n5,many,b\n"
  contract: "transformations: [{filter: \"n > 0 AND kind = 'a'\"}]"
  good: "id|n|kind\n1|5|a"
  quarantined: "id|n|failed\n4|many|n_type"
  counts: {filtered: 3}

- name: a filter cannot use a default for an unreadable value
  csv: "id,n\n1,5\n2,\n3,many\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    transformations: [{filter: "coalesce(n, 0) > 0"}]
  quarantined: "id|failed\n3|n_type"
  counts: {filtered: 1, good: 1}

- name: a filter after a failed cast does not hide the row
  csv: "id,n\n1,5\n2,many\n"
  contract: "transformations: [{cast: {columns: {n: int}}}, {filter: n IS NOT NULL}]"
  quarantined: "id|failed\n2|n_type"
  counts: {filtered: 0}

- name: a filter that raises on a row quarantines it
  csv: "id,a,b\n1,4,2\n2,4,0\n3,1,2\n"
  contract: "transformations: [{filter: a / b > 1}]"
  quarantined: "id|failed\n2|filter_error"
  counts: {filtered: 1, good: 1}

- name: before the types a placeholder is compared as text
  csv: "id,n\n1,5\n2,n/a\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    transformations:
      - derive: {field: n, sql: "CASE WHEN n = 'n/a' THEN NULL ELSE n END"}
        phase: pre
  good: "id|n\n1|5\n2|-"

- name: a calculation that replaces its column does not swallow an unreadable value
  csv: "id,n\n1,5\n2,five\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    transformations: [{derive: {field: n, sql: n * 100}, phase: pre}]
  good: "id|n\n1|500"
  quarantined: "id|failed|_lakelogic_raw\n2|n_type|{\"n\":\"five\"}"

- name: a derive that raises quarantines that row, and an empty input stays empty
  csv: "a,b\n6,3\n6,0\n6,\n"
  contract: |
    model: {fields: [{name: a, type: int}, {name: b, type: int}]}
    transformations: [{derive: {field: r, sql: a / b}}]
  good: "a|b|r\n6|3|2.0\n6|-|-"
  quarantined: "b|failed\n0|r_error"

- name: a derive may use a window, which sees only the rows that are left
  csv: "id,n\n1,1\n2,-5\n3,3\n"
  contract: |
    model: {fields: [{name: n, type: int, min: 0}]}
    transformations: [{derive: {field: share, sql: n / sum(n) OVER ()}}]
  good: "id|n|share\n1|1|0.25\n3|3|0.75"
  quarantined: "id|failed\n2|n_range"

- name: on a tie the later row wins under desc, the earlier under asc, and the first without a sort
  csv: "k,j,i,day,row\nA,A,A,2024-01-02,1\nA,B,B,2024-01-02,2\nA,C,C,,3\nB,B,D,2024-01-02,4\nC,E,B,2024-01-09,5\n"
  contract: |
    transformations:
      - deduplicate: {on: [k], sort_by: [day]}
      - deduplicate: {by: [j], sort_by: [day], order: asc}
      - deduplicate: {on: [i]}
      - select: [row]
  good: "row\n2"
  counts: {deduplicated: 4}

- name: undeclared text sorts as numbers where all of it is
  csv: "k,v\nA,9\nA,10\nB,9007199254740993\nB,9007199254740992\n"
  contract: "transformations: [{deduplicate_by_latest: {key_columns: [k], timestamp_column: v}}]"
  good: "k|v\nA|10\nB|9007199254740993"

- name: undeclared text sorts as text where some of it is no number
  csv: "k,v\nA,9\nA,10\nB,x\n"
  contract: "transformations: [{deduplicate: {on: [k], sort_by: [v]}}]"
  good: "k|v\nA|9\nB|x"

- name: undeclared text sorts as dates where all of it is
  csv: "k,v\nA,2 Feb 2024\nA,10 Jan 2024\n"
  contract: "transformations: [{deduplicate: {on: [k], sort_by: [v]}}]"
  good: "k|v\nA|2 Feb 2024"

- name: keys are alike by their declared type, and a key with a null in it is like no other
  csv: "a,b\n7,x\n007,x\n7,\n7,\n"
  contract: |
    model: {fields: [{name: a, type: int}]}
    transformations: [{deduplicate: [a, b]}]
  good: "a|b\n7|x\n7|-\n7|-"

- name: bucket takes the first band, and reads undeclared text as numbers
  csv: "n\n9\n10\n100\nten\n"
  contract: |
    transformations:
      - bucket: {field: band, source: n, bins: [{lt: 10, label: low}, {gte: 10, lte: 99, label: mid}], default: high}
  good: "n|band\n9|low\n10|mid\n100|high"
  quarantined: "n|failed\nten|n_type"

- name: date_diff reads text as dates
  csv: "a,b\n2024-01-31,2024-03-01\n2024-01-31,soon\n2024-01-31,\n"
  contract: |
    transformations:
      - date_diff: {field: days, from_col: a, to_col: b}
      - date_diff: {field: months, from_col: a, to_col: b, unit: months}
      - select: [days, months]
        phase: post
  good: "days|months\n30|2\n-|-"
  quarantined: "failed|_lakelogic_raw\nb_type|{\"b\":\"soon\"}"

- name: a date range counts from its start, keeps a row without dates, and refuses an endless one
  csv: "id,a,b\n1,2024-01-31,2024-03-31\n2,2024-05-01,2024-04-01\n3,2024-01-01,9999-12-31\n"
  contract: |
    transformations:
      - date_range_explode: {output: day, start_col: a, end_col: b, interval: 1mo}
      - {select: [id, day], phase: post}
  good: "id|day\n1|2024-01-31\n1|2024-02-29\n1|2024-03-31\n2|-"
  quarantined: "id|failed\n3|day_length"

- name: a range of dates ends at the last one that its end has reached
  csv: "id,a,b\n1,2020-02-29,2022-02-27\n2,2020-02-29,2022-02-28\n3,2024-01-01,2024-01-01\n4,,2024-01-01\n"
  contract: |
    transformations:
      - date_range_explode: {output: day, start_col: a, end_col: b, interval: 1y}
      - {select: [id, day], phase: post}
  good: "id|day\n1|2020-02-29\n1|2021-02-28\n2|2020-02-29\n2|2021-02-28\n2|2022-02-28\n3|2024-01-01\n4|-"

- name: a range of weeks steps by their number
  csv: "id,a,b\n1,2024-01-01,2024-01-28\n2,2024-01-01,2024-01-29\n"
  contract: |
    transformations:
      - date_range_explode: {output: day, start_col: a, end_col: b, interval: 2w}
      - {select: [id, day], phase: post}
  good: "id|day\n1|2024-01-01\n1|2024-01-15\n2|2024-01-01\n2|2024-01-15\n2|2024-01-29"

- name: a lookup matches by the declared type and keeps the rows' order
  csv: "id,code\n1,2\n2,1\n3,9\n4,\n"
  files: {names.csv: "key,name,live\n01,one,y\n02,two,y\n02,old,n\n"}
  contract: |
    model: {fields: [{name: code, type: int}]}
    links: [{name: names, path: names.csv, filter: "live = 'y'", columns: [key, name]}]
    transformations: [{lookup: {field: name, reference: names, on: code, key: key, value: name, default_value: none}}]
  good: "id|code|name\n1|2|two\n2|1|one\n3|9|none\n4|-|none"

- name: a lookup stops at a key that the link has twice
  csv: "code\nA\n"
  files: {names.csv: "key,name\nB7,one\nB7,two\n"}
  contract: |
    links: [{name: names, path: names.csv}]
    transformations: [{lookup: {field: name, reference: names, on: code, key: key, value: name}}]
  fault: data
  says: '"B7" more than once'

- name: an inner join multiplies and removes rows, and the counts follow
  csv: "id,k\n1,a\n2,b\n3,c\n"
  files: {l.csv: "k,v\na,1\na,2\na,3\nc,4\n"}
  contract: |
    links: [{name: l, path: l.csv}]
    transformations: [{join: {reference: l, on: k, key: k, fields: [v], type: inner, prefix: l_}}]
  good: "id|k|l_v\n1|a|1\n1|a|2\n1|a|3\n3|c|4"
  counts: {added: 1}

- name: a full join keeps both sides
  csv: "id,k\n1,a\n2,b\n"
  files: {l.csv: "k,v\nz,9\na,1\n"}
  contract: |
    links: [{name: l, path: l.csv}]
    transformations: [{join: {reference: l, on: k, key: k, fields: [v], type: full, defaults: {v: "0"}}}]
  good: "id|k|v\n1|a|1\n2|b|0\n-|-|9"

- name: a rollup lists its keys, and sums and compares undeclared text as numbers
  csv: "id,g,n\n1,b,9\n2,a,1\n3,b,10\n4,b,lots\n"
  contract: |
    transformations:
      - rollup: {group_by: [g], keys: id, aggregations: {total: sum(n), top: max(n)}}
  good: "g|total|top|_lakelogic_rollup_keys|_lakelogic_rollup_keys_count\nb|19.0|10|[1, 3]|2\na|1.0|1|[2]|1"
  quarantined: "id|failed\n4|n_type"
  counts: {removed: 1}

- name: pivot names, fills and aggregates
  csv: "id,m,v\n1,a,2\n1,a,3\n1,b,4\n2,b,5\n"
  contract: |
    model: {fields: [{name: v, type: int}]}
    transformations:
      - pivot: {id_vars: [id], pivot_col: m, values: [a, b], value_col: v, agg: sum, fill_value: 0, value_aliases: {b: bee}}
  good: "id|v_a|v_bee\n1|5|4\n2|0|5"

- name: pivot takes the first value in the file's order
  csv: "id,m,v\n1,a,\n1,a,x\n1,a,y\n"
  contract: "transformations: [{pivot: {id_vars: [id], pivot_col: m, values: [a], value_cols: [v], name_template: '{pivot_value}'}}]"
  good: "id|a\n1|x"

- name: unpivot leaves out empty values unless asked
  csv: "id,a,b\n1,2,\n2,3,4.5\n"
  contract: |
    model: {fields: [{name: a, type: int}, {name: b, type: float}]}
    transformations: [{unpivot: {value_vars: [a, b], value_aliases: {a: first}}}]
  good: "id|key|value\n1|first|2.0\n2|first|3.0\n2|b|4.5"

- name: a SQL step reads the dataset's name and links, and a repeated name replaces the first
  csv: "id,mail\n2, B \n1, A \n"
  files: {l.csv: "id,town\n1,Oslo\n2,Riga\n"}
  contract: |
    dataset: people
    links: [{name: l, path: l.csv}]
    transformations:
      - sql: SELECT p.*, trim(mail) AS mail, town FROM people p JOIN l USING (id);
  good: "id|mail|town\n2|B|Riga\n1|A|Oslo"

- name: a SQL step's own order, DISTINCT and WITH are untouched
  csv: "g,n\nb,10\na,9\nb,10\n"
  contract: |
    transformations:
      - sql: SELECT DISTINCT * FROM source
      - sql: WITH x AS (SELECT * FROM source) SELECT g, n FROM x
      - sql: SELECT * FROM source ORDER BY n
  good: "g|n\na|9\nb|10"

- name: a sum of integers is stored exactly
  csv: "n\n9007199254740992\n1\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    transformations: [{sql: "SELECT sum(n) FROM source"}]
  good: "sum(n)\n9007199254740993"

- name: a SQL step that fails on a value stops the run
  csv: "s\nx\n"
  contract: "transformations: [{sql: 'SELECT CAST(s AS INTEGER) AS n FROM source'}]"
  fault: data
  says: "'x'"
  at: "{sql: 'SELECT CAST(s AS INTEGER) AS n FROM source'}"

- name: extraction takes the first group, and the model types it
  csv: "note\nref 12 (urgent)\nnothing\n"
  contract: |
    model: {fields: [{name: ref, type: int}]}
    extraction: {provider: regex, text_column: note, patterns: {ref: 'ref (\d+)', mark: '\(\w+\)'}}
  good: "note|ref|mark\nref 12 (urgent)|12|(urgent)\nnothing|-|-"

- name: a written phase is obeyed
  csv: "id,n\n1,-1\n1,5\n"
  contract: |
    model: {fields: [{name: n, type: int, min: 0}]}
    transformations: [{deduplicate: {on: [id]}, phase: post}]
  good: "id|n\n1|5"
  quarantined: "n|failed\n-1|n_range"

- name: undeclared text is read as needed behind a WITH and a subquery too
  csv: "id,n,day\n1,9,2024-01-05\n2,10,2024-02-05\n3,2.5,2024-02-07\n"
  contract: |
    transformations:
      - sql: |
          WITH a AS (SELECT id, n AS amount, day FROM source), b AS (SELECT * EXCLUDE id FROM a)
          SELECT month(day) AS m, sum(amount) AS total, max(amount) AS top FROM (FROM b) GROUP BY 1 ORDER BY 1
  good: "m|total|top\n1|9.0|9\n2|12.5|10"

- name: a pre SQL step sorts by the declared type
  csv: "k,v\nA,9\nA,10\nB,x\n"
  contract: |
    model: {fields: [{name: v, type: int}]}
    transformations:
      - sql: SELECT * FROM source QUALIFY row_number() OVER (PARTITION BY k ORDER BY v DESC) = 1
        phase: pre
  good: "k|v\nA|10"
  quarantined: "k|failed|_lakelogic_raw\nB|v_type|{\"v\":\"x\"}"

- name: text that a function gives is calculated with strictly
  csv: "p\n$12\n$a\n"
  contract: "transformations: [{derive: {field: n, sql: \"replace(p, '$', '') * 2\"}}]"
  good: "p|n\n$12|24.0"
  quarantined: "p|failed\n$a|n_error"

- name: trim and lower change each text of a list
  csv: "id,tags\n1,\"a, B\"\n2,\n"
  contract: "transformations: [{split: {field: tags}}, {trim: tags}, {lower: tags}, {explode: tags}]"
  good: "id|tags\n1|a\n1|b\n2|-"

- name: an unpivot's aliases name columns in any letter case
  csv: "id,Jan,feb\n1,3,4\n"
  contract: "transformations: [{unpivot: {value_vars: [jan, feb], value_aliases: {jan: January}}}]"
  good: "id|key|value\n1|January|3\n1|feb|4"

- name: a pattern, an aggregate or an alias without a value is not set
  csv: "id,kind,n\n1,a,3\n1,a,4\n"
  contract: |
    extraction: {provider: regex, text_column: kind, patterns: {n: }}
    transformations:
      - pivot: {id_vars: id, pivot_col: kind, values: [a], value_cols: n, agg: last, aggs: {n: }, value_aliases: {a: }}
      - rollup: {group_by: [id, n_a], aggregations: {total: }}
  good: "id|n_a\n1|4"

- name: a link to the source's own file is a link, whose unreadable value stops a sum
  csv: "id,v\n1,5\n2,x\n"
  contract: |
    links: [{name: l, path: in.csv}]
    transformations: [{sql: SELECT sum(v) AS total FROM l}]
  fault: data
  says: holds "x"

- name: a link to the source's own file does not stand in for the row's columns
  csv: "id,v\n1,A\n2,b\n"
  contract: |
    links: [{name: l, path: in.csv}]
    transformations: [{lower: v}]
    quality: {row_rules: [{name: known, sql: v IN (SELECT l.v FROM l)}]}
  good: "id|v\n2|b"
  quarantined: "id|failed\n1|known"

- name: a derived column tells the row from a link to its own file
  csv: "id,v\n1,A\n2,b\n"
  contract: |
    links: [{name: l, path: in.csv}]
    transformations: [{lower: v}, {derive: {field: known, sql: v IN (SELECT l.v FROM l)}}]
  good: "id|v|known\n1|a|false\n2|b|true"
