# Try it: change total_spend >= 0 to >= 100.
info: {title: Customers, target_layer: silver}

source:
  path: out/bronze/customers.parquet

quality:
  row_rules:
    - name: positive_spend
      sql: total_spend >= 0
    - regex_match:
        field: email
        pattern: '^[^@ ]+@[^@ ]+$'
    - accepted_values:
        field: tier
        values: [free, basic, premium, gold]
  dataset_rules:
    - unique: customer_id

model:
  fields:
    - {name: customer_id, type: int, required: true}
    - {name: name, type: string, required: true}
    - {name: email, type: string, required: true}
    - {name: signup_date, type: date}
    - {name: tier, type: string}
    - {name: total_spend, type: float}
    - {name: is_active, type: boolean}

transformations:
  - deduplicate:
      on: [customer_id]
      sort_by: [signup_date]
  - rename: {from: plan_type, to: tier}
  - trim: [email]
  - lower: [email]

materialization:
  strategy: merge
  primary_key: customer_id
  target_path: out/silver/customers.parquet

lineage: {enabled: true}

# The lines above are Silver. Each stage overrides them.
stages:
  # Every row, exactly as it arrived, and each file once.
  bronze:
    source: {path: crm_*.csv, load_mode: incremental}
    model: null
    transformations: null
    quality: null
    materialization:
      strategy: append
      target_path: out/bronze/customers.parquet

  gold:
    source: {path: out/silver/customers.parquet}
    model: null
    quality: null
    transformations:
      - sql: |
          SELECT country, tier, count(*) AS customers,
                 round(sum(total_spend), 2) AS revenue
          FROM source
          GROUP BY country, tier
          ORDER BY country, tier
    materialization:
      strategy: overwrite
      target_path: out/gold/revenue.parquet
