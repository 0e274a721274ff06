apiVersion: apps/v1
kind: Deployment
metadata:
  name: ropelab-proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app: ropelab-proxy}
  template:
    metadata:
      labels: {app: ropelab-proxy}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: haproxy
          image: docker.io/library/haproxy:2.6
          env:
            - {name: ROPELAB_LISTEN, value: "0.0.0.0:8080"}
            - {name: ROPELAB_NODE_C, value: "ropelab-c:8080"}
            - {name: ROPELAB_NODE_D, value: "ropelab-d:8080"}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /proxyz, port: http}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /proxyz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: configuration, mountPath: /usr/local/etc/haproxy, readOnly: true}
      volumes:
        - name: configuration
          configMap: {name: ropelab-proxy}
---
# The one address of the lab. Put an Ingress that speaks HTTPS in front of it.
apiVersion: v1
kind: Service
metadata:
  name: ropelab
spec:
  selector: {app: ropelab-proxy}
  ports:
    - {name: http, port: 80, targetPort: http}
