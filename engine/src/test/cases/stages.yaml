- name: an empty file has no rows, and the model's columns
  csv: ""
  contract: |
    model: {fields: [{name: id, type: int, required: true}]}
    transformations: [{rename: {from: a, to: id}}]
  good: "id"

- name: a header alone goes through every step
  csv: "a,b\n"
  contract: |
    transformations:
      - deduplicate: {on: [a], sort_by: [b]}
      - rollup: {group_by: [a], aggregations: {n: count(*)}}
  good: "a|n"

- name: undeclared columns can be dropped, after the post steps have used them
  csv: "id,extra\n1,x\n"
  contract: |
    schema_policy: {unknown_fields: drop}
    model: {fields: [{name: id, type: int}]}
    transformations: [{derive: {field: loud, sql: upper(extra)}}]
  good: "id|loud\n1|X"

- name: a value in an undeclared column can be quarantined
  csv: "id,extra\n1,x\n2,\n"
  contract: |
    schema_policy: {unknown_fields: quarantine}
    model: {fields: [{name: id, type: int}]}
  good: "id\n2"
  quarantined: "extra|failed\nx|unknown_fields"

- name: a strict schema stops at a new column
  csv: "id,extra\n1,x\n"
  contract: |
    schema_policy: {evolution: strict}
    model: {fields: [{name: id, type: int}]}
  fault: data
  says: extra

- name: stages run by who reads whom, and a link waits for its stage
  csv: "id,k\n1,a\n2,b\nx,a\n"
  files: {dim.csv: "k,name\na,Ay\nb,Bee\n"}
  contract: |
    model: {fields: [{name: id, type: int}]}
    stages:
      gold:
        source: {path: out.parquet}
        links: [{name: dim, path: dim.parquet}]
        transformations: [{lookup: {field: name, reference: dim, on: k, key: k, value: name}}]
        materialization: {target_path: gold.parquet}
      dim:
        source: {path: dim.csv}
        model: null
        materialization: {target_path: dim.parquet}
  good: "id|k|name\n1|a|Ay\n2|b|Bee"
  counts: {source: 2}

- name: a later stage's null_values act on what an earlier one is yet to write
  csv: "id,n\n1,N/A\n2,5\n3,n/a\n"
  contract: |
    materialization: {strategy: overwrite, target_path: mid.parquet}
    stages:
      last:
        source: {path: mid.parquet, options: {null_values: [N/A]}}
        model: {fields: [{name: n, type: int}]}
        materialization: {target_path: out.parquet}
  good: "id|n\n1|-\n2|5"
  quarantined: "id|failed\n3|n_type"

- name: a later stage reads a CSV target as text
  csv: "n\n007\n"
  contract: |
    model: {fields: [{name: n, type: float}]}
    materialization: {strategy: overwrite, target_path: mid.csv}
    stages:
      last:
        source: {path: mid.csv}
        model: null
        transformations: [{derive: {field: t, sql: typeof(n)}}]
        materialization: {target_path: out.parquet}
  good: "n|t\n7.0|VARCHAR"

- name: lineage names each row's own file through an explode, and a later stage replaces it
  files: {in/a.csv: "v\n\"[1,2]\"\n", in/b.csv: "v\n[3]\n"}
  contract: |
    source: {path: in}
    info: {domain: sales}
    lineage: {enabled: true}
    transformations: [{explode: v}]
    stages:
      last:
        source: {path: out.parquet}
        lineage: {capture_source_path: false, capture_timestamp: false, capture_run_id: false}
        info: {domain: finance}
        transformations: [{sql: "SELECT v, parse_filename(_lakelogic_source) AS file, _lakelogic_domain FROM source"}]
        materialization: {target_path: last.parquet}
  good: "v|file|_lakelogic_domain\n1|a.csv|finance\n2|a.csv|finance\n3|b.csv|finance"

- name: masks apply after the rules
  csv: "a,b,c,d,e\nkim@example.org,Lindqvist,secret,42,4111111111111234\n,,,,\nab,x@y z,q,7,123\n"
  contract: |
    model:
      fields:
        - {name: a, masking: partial}
        - {name: b, masking: partial}
        - {name: c, masking: redact}
        - {name: d, type: int, min: 1, masking: nullify}
        - {name: e, masking: partial, masking_format: credit_card}
  good: "a|b|c|d|e\nk***@example.org|L***t|***|-|***1234\n***|x***z|***|-|***"

- name: the quarantine hides raw values and the columns that feed a masked field
  csv: "home,work,pin,n\nh@hidden.test,,12x45,1\n"
  contract: |
    model: {fields: [{name: mail, masking: redact}, {name: pin, type: int, masking: redact}]}
    transformations: [{coalesce: {field: mail, sources: [home, work]}}]
  quarantined: "home|mail|n|_lakelogic_raw\n***|***|1|{\"pin\":\"***\"}"
  secret: [hidden.test, 12x45]

- name: a field that a post step masks is hidden in the rows that never reach it
  csv: "first,n\nMarisol,x\n"
  contract: |
    model: {fields: [{name: n, type: int}, {name: label, masking: redact}]}
    transformations: [{derive: {field: label, sql: "first || '!'"}}]
  quarantined: "first\n***"
  secret: [Marisol]

- name: a copy of a masked field is masked, and a figure about it is not
  csv: "g,mail\na,kim@hidden.test\n"
  contract: |
    model: {fields: [{name: mail, masking: redact}]}
    transformations:
      - derive: {field: size, sql: length(mail)}
      - derive: {field: copy, sql: lower(mail)}
      - sql: SELECT g, size, copy, mail AS contact FROM source
      - rollup: {group_by: [g, size, copy], keys: contact}
  good: "g|size|copy|_lakelogic_rollup_keys|_lakelogic_rollup_keys_count\na|15|***|***|1"
  secret: [hidden.test]

- name: messages do not quote a masked value
  csv: "id\nsensitive7\nsensitive7\n"
  contract: |
    model: {fields: [{name: id, masking: hash}]}
    materialization: {strategy: merge, primary_key: id, target_path: out.parquet}
  fault: data
  secret: [sensitive7]

- name: nor do the database's own errors
  csv: "id\nsensitive7\n"
  contract: |
    model: {fields: [{name: id, masking: redact}]}
    transformations: [{sql: "SELECT id::INTEGER AS n FROM source"}]
  fault: data
  secret: [sensitive7]

- name: a value is masked once, and a later stage neither types nor judges the mask
  csv: "n\n5\n"
  contract: |
    model: {fields: [{name: n, type: int, max: 9, masking: hash}]}
    stages:
      gold:
        source: {path: out.parquet}
        materialization: {target_path: gold.parquet}
  good: "n\nce3cd5f963d985fcd3453030c1bf9874f1f62236b052b8e5d775fb2bb5a2f96e"

- name: cast_to_string stores text
  csv: "n\n05\n"
  contract: |
    server: {cast_to_string: true}
    model: {fields: [{name: n, type: int}]}
    stages:
      last:
        source: {path: out.parquet}
        model: null
        transformations: [{derive: {field: t, sql: typeof(n)}}]
        materialization: {target_path: last.parquet}
  good: "n|t\n5|VARCHAR"

- name: names with quotes, spaces and SQL in them stay names
  csv: "\"a\"\"; DROP\",rowid,it's,select\n1,2,x'y,4\n"
  contract: |
    model: {fields: [{name: 'a"; DROP', type: int, min: 1}, {name: ROWID, type: int}]}
    transformations: [{deduplicate: ["it's", select]}, {map_values: {field: "it's", mapping: {"x'y": "'); --"}}}]
    quality: {row_rules: [{name: "o'rule", sql: "rowid = 2 -- a comment"}]}
  good: "a\"; DROP|ROWID|it's|select\n1|2|'); --|4"

- name: anchors and merge keys work
  csv: "a,b\n1,x\n"
  contract: |
    model:
      fields:
        - &whole {name: a, type: int}
        - {<<: *whole, name: b}
  quarantined: "failed\nb_type"

- name: a stage overrides a key under another of its names
  csv: "n\n1\n"
  contract: |
    materialization: {strategy: overwrite, target_path: first.parquet}
    stages:
      second: {source: {path: first.parquet}, materialization: {path: out.parquet}}
  good: "n\n1"
