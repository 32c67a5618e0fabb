- name: every failure of a row is a reason, with its category
  csv: "id,n\n,x\n"
  contract: |
    model: {fields: [{name: id, type: int, required: true}, {name: n, type: float}]}
    quality: {row_rules: [{name: plus, sql: n > 0, category: money}, {name: small, sql: n < 9, severity: warning}]}
  quarantined: |
    failed|_lakelogic_categories|quarantine_state|quarantine_reprocessed
    id_required n_type plus|[schema, completeness, money]|active|false
  counts: {small: 1}

- name: a field's constraints skip empty values
  csv: "id,n,s,d\n1,,,\n2,0,abcd,2023-12-31\n3,5,ab,2024-01-01\n"
  contract: |
    model:
      fields:
        - {name: n, type: int, min: 1, max: 5}
        - {name: s, max_length: 3, accepted_values: [ab]}
        - {name: d, type: date, min: 2024-01-01}
  quarantined: "id|failed\n2|d_range n_range s_accepted_values s_max_length"

- name: shorthands fail empty values, unless allow_null or a listed null says otherwise
  csv: "id,v\n1,\n2,7\n"
  contract: |
    quality:
      row_rules:
        - range: {field: v, min: 1, max: 7, inclusive: false}
        - {regex_match: {field: v, pattern: '\d'}, allow_null: true}
        - accepted_values: {field: v, values: [7, null], name: known}
        - not_null: [id, v]
  quarantined: "id|failed\n1|v_not_null v_range\n2|v_range"
  counts: {v_regex_match: 0, known: 0, id_not_null: 0}

- name: allow_null lets neither an error nor an unreadable value pass
  csv: "id,a,b\n1,,1\n2,1,0\n3,one,1\n"
  contract: "quality: {row_rules: [{name: r, sql: a / b > 0, allow_null: true}]}"
  quarantined: "id\n2\n3"

- name: a regex looks anywhere in the value, in numbers too
  csv: "s,n\nxay,123\nxy,45\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    quality: {row_rules: [{regex_match: {field: s, pattern: a}}, {regex_match: {field: n, pattern: '^\d{3}$'}}]}
  quarantined: "s|failed\nxy|n_regex_match s_regex_match"

- name: a quoted fraction is not rounded to meet a whole number
  csv: "n\n2\n3\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    quality: {row_rules: [{accepted_values: {field: n, values: [1.5, 3]}}]}
  quarantined: "n\n2"

- name: undeclared text is read as a number, a date or a truth value where a rule needs one
  csv: "id,n,day,live\n1,10,2024-02-01 08:00,yes\n2,1.4,soon,no\n"
  contract: |
    quality:
      row_rules:
        - {name: whole, sql: "n = 1 OR n IN (10, 20)"}
        - {name: recent, sql: "day >= '2024-01-01'"}
        - {name: dated, sql: "day + INTERVAL 1 DAY > DATE '2024-01-01' AND year(day) = 2024"}
        - {name: live, sql: live}
  good: "id|n|day|live\n1|10|2024-02-01 08:00|yes"
  quarantined: "id|failed\n2|dated live recent whole"

- name: two undeclared columns compare as numbers where both are
  csv: "a,b\n9,10\n10,9\nx,y\n"
  contract: "quality: {row_rules: [{name: r, sql: a < b}]}"
  quarantined: "a\n10"

- name: keys of a link are matched by type, and a foreign key skips empty values
  csv: "id,c\n1,7\n2,8\n3,\n"
  files: {l.csv: "key,x\n007,a\n,b\n"}
  contract: |
    links: [{name: l, path: l.csv}]
    model: {fields: [{name: c, type: int, foreign_key: {contract: l, column: key, severity: warning}}]}
    quality: {row_rules: [{name: known, referential_integrity: {field: c, reference: l, key: key}}]}
  quarantined: "id|failed\n2|known\n3|known"
  counts: {c_referential_integrity: 1}

- name: an event must fall within its key's lifetime
  csv: "id,k,day\n1,a,2024-01-05\n2,a,2024-02-05\n3,b,2030-01-01\n4,c,2024-01-05\n"
  files: {l.csv: "k,start_date,end_date\na,2024-01-01,2024-01-31\nb,2024-01-01,\n"}
  contract: |
    links: [{name: l, path: l.csv}]
    model: {fields: [{name: day, type: date}]}
    quality: {row_rules: [{lifecycle_window: {event_key: k, event_ts: day, reference: l, reference_key: k}}]}
  quarantined: "id|failed\n2|k_lifecycle_window\n4|k_lifecycle_window"

- name: a rule does not pass over a link's unreadable value
  csv: "id,n\n1,5\n"
  files: &junk {l.csv: "v\n4\n\"1,200\"\n"}
  contract: |
    links: [{name: l, path: l.csv}]
    quality: {row_rules: [{name: below, sql: n < (SELECT sum(v) FROM l)}]}
  fault: data
  says: The link's column v is calculated with, but holds "1,200"

- name: nor does a filter, whose NOT IN it would make false for every row
  csv: "id,n\n1,5\n"
  files: *junk
  contract: |
    links: [{name: l, path: l.csv}]
    model: {fields: [{name: n, type: int}]}
    transformations: [{filter: n NOT IN (SELECT v FROM l)}]
  fault: data
  says: 1,200

- name: a search for an equal value is not disturbed by one
  csv: "id,n\n1,5\n2,4\n"
  files: *junk
  contract: |
    links: [{name: l, path: l.csv}]
    model: {fields: [{name: n, type: int}]}
    quality:
      row_rules:
        - {name: listed, sql: n IN (SELECT v FROM l)}
        - {name: unlisted, sql: NOT EXISTS (FROM l WHERE l.v = source.n)}
  quarantined: "id|failed\n1|listed\n2|unlisted"

- name: a window of days reaches back from today
  csv: "day\n1999-01-01\n2999-01-01\n"
  contract: "quality: {row_rules: [{lifecycle_window: {field: day, window: 30d}}]}"
  quarantined: "day\n1999-01-01"

- name: windows and subqueries see the rows after the pre steps, and fail row by row
  csv: "id,g,n\n1,a,4\n1,a,100\n2,b,0\n3,a,2\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    transformations: [{deduplicate: [id]}]
    quality:
      row_rules:
        - {name: share, sql: "n / sum(n) OVER (PARTITION BY g) > 0.5"}
        - {name: above, sql: "n >= (SELECT avg(n) FROM source)"}
        - {name: first, sql: "row_number() OVER (PARTITION BY g) = 1"}
  quarantined: "id|failed\n2|above share\n3|first share"

- name: bounds apply to a row rule's value
  csv: "n\n0\n5\n10\n"
  contract: "quality: {row_rules: [{name: r, sql: n * 2, must_be_greater_than: 0, must_be_less_than: 20}]}"
  quarantined: "n\n0\n10"

- name: Spark's spellings work where they mean the same
  csv: "my col,b\nabc,\nxyz,rlike\n"
  contract: |
    quality:
      row_rules:
        - {name: a, sql: "`my col` RLIKE 'b' AND `my col` NOT RLIKE '^x'"}
        - {name: b, sql: "regexp_like(`my col`, 'c$') AND isnull(b)"}
        - {name: c, sql: "nvl(b, 'rlike') = 'rlike'"}
  quarantined: "b|failed\nrlike|a b"

- name: a rule waits for the post step that makes its column, and that field is typed and checked
  csv: "id,a\n1,2\n2,30\n3,\n4,0.25\n"
  contract: |
    model: {fields: [{name: a, type: float}, {name: twice, type: int, required: true}, {name: unused, type: date}]}
    transformations: [{derive: {field: twice, sql: a * 2}}]
    quality: {row_rules: [{name: small, sql: twice < 10}]}
  good: "id|a|twice|unused\n1|2.0|4|-"
  quarantined: "id|failed\n2|small\n3|small twice_required\n4|small twice_required twice_type"

- name: a post step that empties a required field is caught
  csv: "s\nx\nkeep\n"
  contract: |
    model: {fields: [{name: s, required: true}]}
    transformations: [{derive: {field: s, sql: "nullif(s, 'x')"}}]
  good: "s\nkeep"
  quarantined: "failed\ns_required"

- name: a post step can use an optional field that the source lacks
  csv: "a\n1\n"
  contract: |
    model: {fields: [{name: a, type: int}, {name: b, type: int}]}
    transformations: [{derive: {field: c, sql: "a + coalesce(b, 5)"}}]
  good: "a|b|c\n1|-|6"

- name: dataset rules judge the good rows, with inclusive bounds
  csv: "id,m,n\n1,,1\n1,x,2\n,x,3\n,x,4\n9,,-1\n"
  contract: |
    model: {fields: [{name: n, type: int, min: 0}]}
    quality:
      dataset_rules:
        - unique: id
        - unique: {fields: [id, n], name: pair}
        - null_ratio: {field: m, max: 0.25}
        - row_count_between: {min: 4, max: 4}
        - {name: total, sql: SELECT sum(n) FROM source, must_be_between: [10, 10]}
        - {name: strict, sql: sum(n), must_be_less_than: 10}
        - {name: empty, sql: "SELECT max(n) > 0 FROM source WHERE false"}
  quarantined: "n\n-1"
  datasets: {id_unique: false, pair: true, m_null_ratio: true, row_count_between: true, total: true, strict: false, empty: false}

- name: a dataset rule does not pass over text that it cannot add up
  csv: "n\n1\nmany\n"
  contract: "quality: {dataset_rules: [{name: total, sql: sum(n) < 5}]}"
  datasets: {total: false}
  says: '"many"'

- name: a failed unique says how many rows repeat a key
  csv: "id\n1\n1\n1\n2\n"
  contract: "quality: {dataset_rules: [{unique: id}]}"
  datasets: {id_unique: false}
  says: 2 repeats among the good rows

- name: a dataset gate stops the run
  csv: "n\n1\n"
  contract: "quality: {fail_pipeline_on_dataset_error: true, dataset_rules: [{row_count_between: {min: 2}}]}"
  fault: data
  says: it is 1, and must be >= 2

- name: a warning among the dataset rules is no gate
  csv: "n\n1\n"
  contract: "quality: {fail_pipeline_on_dataset_error: true, dataset_rules: [{row_count_between: {min: 2}, severity: warning}]}"
  good: "n\n1"
  datasets: {row_count_between: false}

- name: a disabled quarantine stops the run at a failing row
  csv: "n\nx\n"
  contract: |
    model: {fields: [{name: n, type: int}]}
    quarantine: {enabled: false}
  fault: data

- name: service levels report and stop nothing
  csv: "seen\n2001-01-01 10:00\n"
  contract: |
    quality: {fail_pipeline_on_dataset_error: true}
    service_levels:
      freshness: {threshold: 6h, field: seen}
      row_count: {min_rows: 1, max_rows: 5}
  counts: {good: 1}
  datasets: {freshness: false, row_count: true}

- name: without a field, freshness dates the files
  csv: "n\n1\n"
  contract: "service_levels: {freshness: 1d}"
  datasets: {freshness: true}

- name: a merge quarantines an empty key, and its guard keeps a key's last row
  csv: "id,v\n1,a\n,b\n1,c\n"
  contract: "materialization: {strategy: merge, primary_key: id, merge_dedup_guard: true, target_path: out.parquet}"
  good: "id|v\n1|c"
  quarantined: "v|failed\nb|id_required"
  counts: {deduplicated: 1}

- name: text that a function gives is not rounded to meet a number
  csv: "p,j\n\" 1.4\",\"{\"\"n\"\": 2}\"\n1,\"{\"\"n\"\": 10}\"\n"
  contract: "quality: {row_rules: [{name: one, sql: trim(p) = 1}, {name: big, sql: \"(j ->> 'n') > 9\"}]}"
  quarantined: "failed\nbig one"

- name: an undeclared id too long for a float still compares
  csv: "id\n9007199254740993\n9007199254740992\n"
  contract: "quality: {row_rules: [{name: plus, sql: id > 0}, {name: same, sql: id = 9007199254740993}]}"
  quarantined: "id|failed\n9007199254740992|same"

- name: SQL with bounds may end in a comment
  csv: "n\n1\n4\n"
  contract: "quality: {row_rules: [{name: r, sql: n -- in days, must_be_between: [0, 3]}]}"
  good: "n\n1"
  counts: {r: 1}
  quarantined: "n\n4"

- name: a promised row count without bounds judges nothing
  csv: "n\n1\n"
  contract: "service_levels: {row_count: {description: to be agreed}}"
  good: "n\n1"
